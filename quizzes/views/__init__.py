"""Every page and download, by who asks for it."""
