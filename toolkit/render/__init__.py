"""Tables as text: for terminals, spreadsheets, Markdown and LaTeX."""
