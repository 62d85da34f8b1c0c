"""Word, Excel and PowerPoint files. anydoc reads them, once their XML says only what is shown."""
