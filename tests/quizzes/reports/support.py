from analytics.writeup.document import Bullets, Illustration, Listing, Paragraph


def section(report, name):
    return next(each for each in report.document.sections if each.name == name)


def prose(report, name):
    return " ".join(block.text for block in section(report, name).blocks if isinstance(block, Paragraph))


def every_text(document):
    for block in (block for each in document.sections for block in each.blocks):
        match block:
            case Paragraph():
                yield block.text
            case Bullets():
                yield from block.items
            case Listing():
                yield from (block.caption, *(cell for row in block.table.rows for cell in row))
            case Illustration(chart=chart):
                yield from (chart.caption, chart.alt, *(cell for row in chart.table.rows for cell in row))
