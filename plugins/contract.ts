export interface Column {
  name: string;
  type: string;
  required?: boolean;
  [field: string]: unknown;
}

export interface Expose {
  exposeId: string;
  kind?: string;
  binding?: { platform?: string; format?: string; location?: Record<string, string> };
  contract?: { schema?: Column[] };
  tags?: string[];
  labels?: Record<string, string>;
  [field: string]: unknown;
}

/** A FLUID contract. Any section may be absent, and there may be others. */
export interface Contract {
  id: string;
  fluidVersion?: string;
  kind?: string;
  name?: string;
  description?: string;
  domain?: string;
  metadata?: { owner?: { team?: string; email?: string }; [field: string]: unknown };
  tags?: string[];
  labels?: Record<string, string>;
  exposes?: Expose[];
  consumes?: Record<string, unknown>[];
  builds?: { id: string; [field: string]: unknown }[];
  environments?: Record<string, Record<string, unknown>>;
  [field: string]: unknown;
}
