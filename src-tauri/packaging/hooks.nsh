; An AI assistant keeps `labsearch-cli mcp` running with no window, and Windows cannot replace a running program.
; The installer checks only for the app itself, so its check is made for the command line too.

!macro NSIS_HOOK_PREINSTALL
  !insertmacro CheckIfAppIsRunning "$INSTDIR\labsearch-cli.exe" "labsearch-cli"
!macroend

!macro NSIS_HOOK_PREUNINSTALL
  !insertmacro CheckIfAppIsRunning "$INSTDIR\labsearch-cli.exe" "labsearch-cli"
!macroend
