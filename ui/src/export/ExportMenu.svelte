<!-- The menu that exports every match. -->
