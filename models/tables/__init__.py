"""Reading users' files: text and workbooks, as logs, tables of experts and streams."""
