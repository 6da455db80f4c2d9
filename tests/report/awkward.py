"""Text that would run in, or break, a page, LaTeX or Markdown."""

MARKUP = r"</script><img src=x onerror=window.ran=1><!-- \input{nofile} 50% a|b & $x_1$ **b** 😀 ж"
FIELDS = ["<b>first</b> \\bad{ #1", "second.'\"</script>😀"]
LABELS = ["<script>window.ran=1</script>", "\\end{document} & 5% [x](y)|", "__proto__"]
