"""What rosters and files of responses share: reading a spreadsheet or CSV file, and its headings and groups.

`reading.read_tables` turns bytes into rows of text, by way of `archives` (zip), `workbooks` (Excel, OpenDocument) or
`encodings` (text), within the limits in `extent`. `sheet_layout` adds hidden rows and merged cells. `headings` and
`groups` recognise what a heading or a cell names. `upload_form` and `carried_file` keep the file in the preview page.
"""
