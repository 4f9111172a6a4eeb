declare const BUILD: {
  version: string;
  /** Each file's fingerprint, by its address. */
  files: Record<string, string>;
};
