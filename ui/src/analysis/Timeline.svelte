<!-- The matches over time. -->
