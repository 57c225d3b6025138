/** One of rsm's own modules. Its operators that are primitives, or are refused, are in `NATIVE`. */
export interface LibraryModule {
  /** Definitions in TLA+. They can use the private module `Common`, with the standard modules that it extends. */
  text?: string;
  /** The modules whose definitions a spec gets with this one. */
  passesOn?: string;
  /** The operators of the text that TLC computes with Java code, whatever a user's copy of the module says. */
  inJava?: string;
  /** Its operators, and the modules that it passes on, that it did not have in the release 2025.09. */
  added?: string;
}

export type Library = Record<string, LibraryModule>;
