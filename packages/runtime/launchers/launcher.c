// On Windows, each registered program is a copy of this one. It has to be a real executable: a program that starts
// another without a shell looks only for NAME.exe, and cmd.exe would rewrite the arguments of a batch file.
//
// For a copy called NAME.exe, the file NAME.exe.launch says what to run. It holds these UTF-16 strings, each ended by
// a NUL: the file, the start of its command line, and then the name and the value of each variable to set.
// The script `build`, beside this file, makes launcher.exe.
#include <windows.h>

#define LONGEST 32768

static WCHAR path[LONGEST + 8], line[2 * LONGEST];

static _Noreturn void fail(const char *message) {
  DWORD written;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, lstrlenA(message), &written, NULL);
  ExitProcess(127);
}

static WCHAR *next(WCHAR *text) { return text + lstrlenW(text) + 1; }

static WCHAR *read_launch(void) {
  GetModuleFileNameW(NULL, path, LONGEST);
  lstrcatW(path, L".launch");
  HANDLE file = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL, OPEN_EXISTING, 0, NULL);
  if (file == INVALID_HANDLE_VALUE) fail("this launcher works only in the folder that it was made in\n");
  DWORD size = GetFileSize(file, NULL);
  // The memory starts as zeros, so the list ends with empty strings whatever the file holds.
  WCHAR *launch = LocalAlloc(LPTR, (SIZE_T)size + 8);
  if (!launch || !ReadFile(file, launch, size, &size, NULL)) fail("the launcher could not read its file\n");
  CloseHandle(file);
  return launch;
}

// All that follows the program's own name is passed on untouched, so that no argument is parsed or quoted twice.
static WCHAR *arguments(void) {
  WCHAR *at = GetCommandLineW();
  for (BOOL quoted = FALSE; *at && (quoted || (*at != L' ' && *at != L'\t')); at++) quoted ^= *at == L'"';
  return at;
}

// Ctrl+C reaches the program too, which decides what follows.
static BOOL WINAPI ignore(DWORD event) { return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT; }

void start(void) {
  WCHAR *file = read_launch(), *prefix = next(file);
  for (WCHAR *name = next(prefix); *name; name = next(next(name))) SetEnvironmentVariableW(name, next(name));
  if (lstrlenW(prefix) >= LONGEST) fail("the launcher's command line is too long\n");
  lstrcatW(lstrcpyW(line, prefix), arguments());

  // Killing the launcher kills the program, as if they were one process. The program's own children are left alone.
  static JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits;
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  HANDLE job = CreateJobObjectW(NULL, NULL);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);

  static STARTUPINFOW startup;
  static PROCESS_INFORMATION process;
  GetStartupInfoW(&startup);
  SetConsoleCtrlHandler(ignore, TRUE);
  if (!CreateProcessW(file, line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &startup, &process))
    fail("the launcher could not start its program\n");
  AssignProcessToJobObject(job, process.hProcess);
  ResumeThread(process.hThread);

  DWORD status = 127;
  WaitForSingleObject(process.hProcess, INFINITE);
  GetExitCodeProcess(process.hProcess, &status);
  ExitProcess(status);
}
