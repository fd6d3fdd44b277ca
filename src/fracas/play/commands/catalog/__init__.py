"""The commands themselves. A class in any file here is typed, helped, completed and given a form."""
