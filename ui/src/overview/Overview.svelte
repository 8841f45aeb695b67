<!-- What the workspace holds. -->
