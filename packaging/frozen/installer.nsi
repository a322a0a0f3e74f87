; The Windows installer. installer.py defines VERSION, APP, ICON, SIDE_PICTURE, OUTPUT and PROCESSOR.
; It writes only to its own folder, the user's shortcuts and the user's registry, never to the data folder.

Target ${PROCESSOR}-unicode
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS Win10
SetCompressor /SOLID lzma
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include x64.nsh

!define NAME "Duel Sheet"
!define PROGRAM "$INSTDIR\duelsheet.exe"
!define UNINSTALLER "$INSTDIR\Uninstall.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\DuelSheet"
!define SUFFIX "Software\Classes\.duelsheet"
!define FILE_TYPE "DuelSheet.File"
!define OPEN_WITH "Software\Classes\Applications\duelsheet.exe"
!define OPEN_COMMAND '"${PROGRAM}" "%1"'
!define REFUSED 2
!define OLDEST_BUILD 17763 ; Windows 10 version 1809, the oldest that Qt runs on

Name "${NAME}"
Caption "${NAME} Setup"
UninstallCaption "Uninstall ${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The developers of ${NAME}"

Var Welcome

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"
!define MUI_UNWELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"

!define MUI_WELCOMEPAGE_TITLE "Install ${NAME} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "$Welcome$\r$\n$\r$\nIt is installed for you alone, and needs no administrator and no network."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE StayWhileRunning
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "${NAME} is installed"
!define MUI_FINISHPAGE_TEXT "It is in the Start menu. In its window, Enter starts a duel and F1 opens the manual."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_RUN_TEXT "&Open ${NAME} now"
; The page's second tick box is named for a README, but it can call any function.
!define MUI_FINISHPAGE_SHOWREADME
!define MUI_FINISHPAGE_SHOWREADME_TEXT "Put a shortcut on the &desktop"
!define MUI_FINISHPAGE_SHOWREADME_FUNCTION AddToDesktop
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH

!define MUI_WELCOMEPAGE_TITLE "Uninstall ${NAME}"
!define MUI_WELCOMEPAGE_TEXT "This removes the app from this computer.$\r$\n$\r$\nYour duels, characters and backups are kept. If you install ${NAME} again, it finds them."
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE un.StayWhileRunning
!insertmacro MUI_UNPAGE_WELCOME
!insertmacro MUI_UNPAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "${NAME} is uninstalled"
!define MUI_FINISHPAGE_TEXT "Your duels, characters and backups are still in their folder. Unless you moved it, that is:$\r$\n$\r$\n$LOCALAPPDATA\DuelSheet"
!insertmacro MUI_UNPAGE_FINISH

!insertmacro MUI_LANGUAGE English

!macro Refuse
    SetErrorLevel ${REFUSED}
    Quit
!macroend

; Windows lets nobody write to a program that is running. Sets $0 to 1 if this one is.
!macro NoteIfRunning FILE
    ${If} ${FileExists} "$INSTDIR\${FILE}"
        ClearErrors
        FileOpen $1 "$INSTDIR\${FILE}" a
        ${If} ${Errors}
            StrCpy $0 1
        ${Else}
            FileClose $1
        ${EndIf}
    ${EndIf}
!macroend

; The installer and the uninstaller each need their own copy of a function.
!macro SharedFunctions PREFIX
    ; Stays on the first page. Without pages (/S), it ends and has changed nothing.
    Function ${PREFIX}StayWhileRunning
        ${Do}
            StrCpy $0 0
            !insertmacro NoteIfRunning duelsheet.exe
            !insertmacro NoteIfRunning duelsheet-cli.exe
            ${If} $0 == 0
                Return
            ${EndIf}
        ${LoopWhile} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Close its window, then choose Retry.$\r$\n$\r$\nA duel that is under way is saved, and will go on where you left it." /SD IDCANCEL IDRETRY`
        ${If} ${Silent}
            !insertmacro Refuse
        ${EndIf}
        Abort
    FunctionEnd

    ; By name, as the folder may be one that the user chose (/D=) and keeps other things in.
    Function ${PREFIX}RemoveApp
        RMDir /r "$INSTDIR\_internal"
        Delete "${PROGRAM}"
        Delete "$INSTDIR\duelsheet-cli.exe"
    FunctionEnd

    Function ${PREFIX}AnnounceFileTypes
        System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; SHCNE_ASSOCCHANGED
    FunctionEnd
!macroend
!insertmacro SharedFunctions ""
!insertmacro SharedFunctions "un."

Function RequireSupportedWindows
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${AtLeastBuild} ${OLDEST_BUILD}
        MessageBox MB_ICONSTOP "${NAME} needs Windows 11, or Windows 10 version 1809 or newer, and this Windows is older." /SD IDOK
        !insertmacro Refuse
    ${EndIf}
    ${IfNot} ${RunningX64}
        MessageBox MB_ICONSTOP "${NAME} needs a 64-bit Windows, and this one is 32-bit." /SD IDOK
        !insertmacro Refuse
    ${EndIf}
FunctionEnd

; The older app is removed first, so a disk that filled up halfway would leave none that works.
Function RequireRoom
    SectionGetSize 0 $0
    IntOp $0 $0 / 512 ; from KB to MB, and twice over, as NSIS first unpacks everything into a temporary file
    ${GetRoot} "$INSTDIR" $1
    ${DriveSpace} "$1\" "/D=F /S=M" $2
    ${If} $2 != ""
    ${AndIf} $2 < $0
        MessageBox MB_ICONSTOP "Installing ${NAME} needs $0 MB free on the disk $1, which has only $2 MB. Nothing has been changed." /SD IDOK
        !insertmacro Refuse
    ${EndIf}
FunctionEnd

; Other programs have an _internal folder too. Ours is known by the program beside it, or by the user's registry.
Function RequireOwnFolder
    ReadRegStr $0 HKCU "${ENTRY}" InstallLocation
    ${If} $0 != $INSTDIR
    ${AndIf} ${FileExists} "$INSTDIR\_internal"
    ${AndIfNot} ${FileExists} "${PROGRAM}"
        MessageBox MB_ICONSTOP "The folder $INSTDIR holds another program. Nothing has been changed." /SD IDOK
        !insertmacro Refuse
    ${EndIf}
FunctionEnd

Function .onInit
    Call RequireSupportedWindows
    Call RequireRoom
    Call RequireOwnFolder
    ReadRegStr $0 HKCU "${ENTRY}" DisplayVersion
    ${If} $0 == ""
        StrCpy $Welcome "${NAME} helps a game master to referee role-play fights."
        Return
    ${EndIf}
    StrCpy $Welcome "This takes the place of version $0, which is on this computer. Your duels, characters and settings stay as they are."
    ${VersionCompare} $0 "${VERSION}" $1
    ${If} $1 == 1
    ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_ICONEXCLAMATION|MB_DEFBUTTON2 "You have ${NAME} $0, which is newer than this ${VERSION}. The older one may be unable to open your data.$\r$\n$\r$\nInstall the older one anyway?" /SD IDNO IDNO`
        !insertmacro Refuse
    ${EndIf}
FunctionEnd

Function AddToDesktop
    CreateShortcut "$DESKTOP\${NAME}.lnk" "${PROGRAM}"
FunctionEnd

Section
    Call StayWhileRunning
    Call RemoveApp ; or a library that only the older version had could be loaded in place of a new one
    SetOutPath "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR" ; first, so that an install that was cut short can be redone
    WriteUninstaller "${UNINSTALLER}"
    File /r "${APP}"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM},0"
    WriteRegStr HKCU "${ENTRY}" Publisher "${NAME}"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"${UNINSTALLER}"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
    ${GetSize} "$INSTDIR\_internal" "/S=0K" $0 $1 $2
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0

    WriteRegStr HKCU "${SUFFIX}" "" "${FILE_TYPE}"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "${NAME} file"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '${OPEN_COMMAND}'

    ; The other suffixes' own keys stay untouched: a program listed there can become the default of a suffix that has none.
    WriteRegStr HKCU "${OPEN_WITH}" FriendlyAppName "${NAME}"
    WriteRegStr HKCU "${OPEN_WITH}\shell\open\command" "" '${OPEN_COMMAND}'
    WriteRegStr HKCU "${OPEN_WITH}\SupportedTypes" .duelsheet ""
    WriteRegStr HKCU "${OPEN_WITH}\SupportedTypes" .json ""
    WriteRegStr HKCU "${OPEN_WITH}\SupportedTypes" .toml ""
    WriteRegStr HKCU "${OPEN_WITH}\SupportedTypes" .pdf ""
    Call AnnounceFileTypes
SectionEnd

Section Uninstall
    Call un.StayWhileRunning
    Call un.RemoveApp
    Delete "${UNINSTALLER}"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"
    Delete "$DESKTOP\${NAME}.lnk"

    DeleteRegKey HKCU "${ENTRY}"
    DeleteRegKey HKCU "${OPEN_WITH}"
    DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
    ReadRegStr $0 HKCU "${SUFFIX}" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegKey HKCU "${SUFFIX}"
    ${EndIf}
    Call un.AnnounceFileTypes
SectionEnd
