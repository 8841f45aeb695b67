<!-- The reading pane. -->
