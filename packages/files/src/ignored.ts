const TOOL_OUTPUT =
  /^(\.git|\.exgen(-draft-\w+)?|__pycache__|\.(pytest|mypy|ruff)_cache|\.hypothesis|node_modules|\.venv|\.gradle|.*\.(pyc|class|o))$/;

// These names are also good names for source folders, so they are output only beside their build file.
const BUILD_OUTPUT = new Map([
  ['build', ['build.gradle', 'build.gradle.kts']],
  ['target', ['pom.xml']],
]);

// Windows has no `\r` or `:` in a name, so SMB and WSL write U+F00D and U+F03A for them.
const SYSTEM_FILES = [
  // macOS
  /^(Icon[\r\uF00D]|__MACOSX|\._.*|\.com\.apple\..*|\.VolumeIcon\.icns|\.DocumentRevisions-V100|\.Spotlight-V100)$/s,
  /^\.(DS_Store|AppleDouble|LSOverride|localized|Trashes|fseventsd|TemporaryItems|apdisk)$/,
  // Windows
  /^((eh)?thumbs(_vista)?\.db|desktop\.ini|\$RECYCLE\.BIN|System Volume Information)$/i,
  /[:\uF03A](Zone\.Identifier|encryptable|com\.dropbox\.\w+)$/,
  // Linux desktops and network file systems
  /^\.(directory|Trash-\d+|nfs[0-9a-f]{8,}|fuse_hidden[0-9a-f]+)$/,
  // Dropbox, Google Drive, Syncthing, Nextcloud and Synology
  /^\.(dropbox(\.attr|\.cache)?|tmp\.drive(up|down)load|st(folder|versions|ignore)|syncthing\..*\.tmp)$/,
  /^(\.sync_\w+\.db(-wal|-shm)?|\.(own|next)cloudsync\.log|@eaDir|\.SynologyWorkingDirectory)$/,
  // The locks of open documents
  /^(~\$.+|\.~lock\..+#|\.#.+)$/,
];

/** What an operating system or a sync tool drops into any folder. */
export function isSystemFile(name: string): boolean {
  return SYSTEM_FILES.some((pattern) => pattern.test(name));
}

/** Whether a relative path is that of a system file, or leads through one. */
export function hasSystemName(path: string): boolean {
  return path.split('/').some(isSystemFile);
}

/** Version control, caches, build output and system files. */
export function isIgnored(name: string, siblings: readonly string[] = [], isSystem = isSystemFile): boolean {
  const isBuilt = BUILD_OUTPUT.get(name)?.some((file) => siblings.includes(file)) ?? false;
  return TOOL_OUTPUT.test(name) || isBuilt || isSystem(name);
}
