export type Format = "markdown" | "json" | "csv" | "sarif" | "patch";

/** The JSON export, format 1. Fields may be added. */
export interface Answer {
  format: 1;
  releases: { version: string; date: string | null; date_as_typed?: string; source: string; project: string; yanked: boolean }[];
  changes: Change[];
  upgrade?: Upgrade;
  updates?: Update[];
  answers?: string[];
  unread?: Unread[];
}

export interface Unread {
  name: string;
  cause: string;
  matters: boolean;
  count?: number;
  file?: string;
  command?: string;
}

export interface Change {
  id: string;
  text: string;
  markdown: string;
  project: string;
  heading: string;
  kinds: string[];
  kind_inferred: boolean;
  sigs: string[];
  components: string[];
  cves: string[];
  action_required: boolean;
  done?: boolean;
  entries: { release: string | null; prs: number[]; authors: string[]; links: string[]; source: string; line: number }[];
  mine?: (Use & { name: string; effect: "removed" | "deprecated" | "changed" | "mentioned" })[];
}

export interface Use {
  file: string;
  line: number;
  guarded?: true;
  writer?: string;
}

export interface Advisory {
  id: string;
  aliases: string[];
  title: string;
  severity: string | null;
  outcome: "reopened" | "open" | "unknown" | "notice" | "fixed";
  explanation: string;
  url: string;
  fixed_in: string | null;
}

export interface Upgrade {
  /** Both are null in a review of lock files. */
  from: string;
  to: string;
  complete: boolean;
  unread: Unread[];
  advisory_database: boolean;
  major: boolean;
  narrowed: boolean;
  fixed_cves: string[];
  open_cves: string[];
  reopened_cves: string[];
  unknown_cves: string[];
  advisories: Advisory[];
  closes_all: string | null;
  missing: string[];
  warnings: string[];
  caveats: string[];
  dependencies: { module: string; from: string | null; to: string | null }[];
  already_had: Change[];
  not_in_target: Change[];
  superseded: string[];
  apis?: { api_version: string; kind: string | null; removed: string; replacement: string | null; uses: Use[] }[];
  things?: Thing[];
}

export interface Thing {
  name: string;
  owner: string | null;
  standing: string;
  known_from: "program" | "reference" | "note";
  explanation: string;
  replacement: string | null;
  edit_time?: "now" | "with-upgrade";
  done: boolean;
  uses: (Use & { edit: "safe" | "decision" | null; remedy?: string })[];
}

export interface Update {
  /** With own files: the first import of the package in each file that has one. */
  imports?: { file: string; line: number }[];
  lock?: string;
  ecosystem: "cargo" | "npm" | "go" | "pypi" | "github-actions";
  name: string;
  from: string | null;
  to: string | null;
  direct: boolean | null;
  major: boolean;
  notes: "complete" | "partial" | "none";
  missing: string[];
  breaking: string[];
  advisory_database: boolean;
  advisories: Advisory[];
}
