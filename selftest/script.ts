/** What the stub engine is to do, in this order. */
export interface Script {
  /**
   * Each is written to the path that follows `flag` on the stub's command line, or to `name` inside it.
   * The content is Latin-1, a character a byte.
   */
  files?: { flag: string; name?: string; content: string }[];
  stdout?: string;
  stderr?: string;
  floodMebibytes?: number;
  then?: 'hang' | 'ignore-sigterm' | 'die';
  exit?: number;
  /** For an engine that is run in several ways: the script to follow instead when that flag is on the command line. */
  given?: Record<string, Script>;
}
