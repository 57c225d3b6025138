/** Why an install failed, and the way out. */
export class InstallFailure extends Error {
  constructor(
    message: string,
    readonly advice: string,
  ) {
    super(message);
  }
}

/** The network failed, so what has arrived is worth keeping for the next run. */
export class NetworkFailure extends InstallFailure {}

export function failureOf(error: unknown, tools: string): InstallFailure {
  if (error instanceof InstallFailure) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (/ENOSPC|EDQUOT/.test(code + message)) {
    return new InstallFailure(
      `the disk that holds ${tools} is full`,
      'Free some space, or set RSM_TOOLS_DIR to another disk.',
    );
  }
  if (/^(EACCES|EPERM|EROFS|ENOTDIR|EEXIST)$/.test(code)) {
    return new InstallFailure(
      `${tools} cannot be written: ${message}`,
      'Set RSM_TOOLS_DIR to a folder that you can write.',
    );
  }
  return new InstallFailure(message, 'Run the command again.');
}
