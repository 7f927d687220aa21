const segmentsOf = (path: string) => path.split(/[\\/]/);

/** Why a scaffold may not write to this path, by POSIX rules or by those of Windows. */
export function whyUnsafe(path: string): string | undefined {
  const segments = segmentsOf(path);
  if (/^[\\/]/.test(path)) return "is absolute";
  if (/^[a-z]:/i.test(path)) return "starts with a Windows drive";
  // Windows drops the spaces at the end of a name.
  if (segments.some((segment) => /^\.\. *$/.test(segment))) return 'has a ".." segment';
  if (path.includes("\0")) return "holds a NUL character";
  return undefined;
}

/** Equal for two paths that are one file on Linux, macOS or Windows. */
export function fileIdentity(path: string): string {
  return segmentsOf(path.normalize("NFC").toLowerCase())
    .map((segment) => segment.replace(/(?<![. ])[. ]+$/, ""))
    .filter(Boolean)
    .join("/");
}
