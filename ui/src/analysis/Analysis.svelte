<!-- The analysis view. -->
