<!-- The matches, grouped by file. -->
