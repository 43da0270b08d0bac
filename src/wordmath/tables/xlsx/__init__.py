"""Reading an xlsx workbook, and changing one while every other part of it stays as it is."""
