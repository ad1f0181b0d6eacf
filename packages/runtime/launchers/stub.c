// On Windows, each stub is a copy of this program. It has to be a real executable: a program that starts another without
// a shell looks only for NAME.exe, and would find the real one. The process that runs the script chooses the answer.
//
// For a copy called NAME.exe, the file NAME.exe.stub holds the address of a named pipe and the stub's name, in UTF-16,
// each ended by a NUL. The stub sends that name, its directory and its command line, each as a 32-bit length and then
// its bytes. It then obeys orders, each a 32-bit kind and a 32-bit number.
// The script `build`, beside this file, makes stub.exe.
#include <windows.h>

#define LONGEST 32768

enum { EXIT, STDOUT, STDERR, STDIN };

static WCHAR text[LONGEST + 8], settings[LONGEST];
static char buffer[65536];
static HANDLE pipe;

static _Noreturn void fail(void) {
  static const char message[] = "this stub has been moved, or belongs to a script that has ended\n";
  DWORD written;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, sizeof message - 1, &written, NULL);
  ExitProcess(127);
}

static void send_bytes(const void *bytes, DWORD length) {
  DWORD written;
  if (!WriteFile(pipe, &length, sizeof length, &written, NULL)) fail();
  if (length > 0 && !WriteFile(pipe, bytes, length, &written, NULL)) fail();
}

static void send_text(const WCHAR *string) { send_bytes(string, lstrlenW(string) * sizeof *string); }

static void receive(void *bytes, DWORD length) {
  for (DWORD done = 0, count; done < length; done += count)
    if (!ReadFile(pipe, (char *)bytes + done, length - done, &count, NULL)) fail();
}

static void connect_pipe(void) {
  DWORD size;
  GetModuleFileNameW(NULL, text, LONGEST);
  HANDLE file = CreateFileW(lstrcatW(text, L".stub"), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                            OPEN_EXISTING, 0, NULL);
  if (!ReadFile(file, settings, sizeof settings - 4, &size, NULL)) fail();
  CloseHandle(file);
  // Only a few calls can be connecting at one time, so the others wait their turn.
  while ((pipe = CreateFileW(settings, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL)) ==
         INVALID_HANDLE_VALUE) {
    if (GetLastError() != ERROR_PIPE_BUSY) fail();
    WaitNamedPipeW(settings, 100);
  }
}

static void send_input(void) {
  DWORD count;
  while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), buffer, sizeof buffer, &count, NULL) && count > 0)
    send_bytes(buffer, count);
  send_bytes(NULL, 0);
}

static void print(HANDLE stream, DWORD length) {
  for (DWORD count, written; length > 0; length -= count) {
    count = length < sizeof buffer ? length : sizeof buffer;
    receive(buffer, count);
    WriteFile(stream, buffer, count, &written, NULL);
  }
}

void start(void) {
  connect_pipe();
  send_text(settings + lstrlenW(settings) + 1);
  GetCurrentDirectoryW(LONGEST, text);
  send_text(text);
  send_text(GetCommandLineW());
  for (struct { DWORD kind, number; } order;;) {
    receive(&order, sizeof order);
    if (order.kind == EXIT) ExitProcess(order.number);
    if (order.kind == STDIN) send_input();
    else print(GetStdHandle(order.kind == STDOUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE), order.number);
  }
}
