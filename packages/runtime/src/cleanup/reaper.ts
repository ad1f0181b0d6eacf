import '../platform/posix/reaper.ts'
