"""The lab's answers, each described once for the terminal, a page and a spreadsheet."""
