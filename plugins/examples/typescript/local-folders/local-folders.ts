import { mkdir } from "node:fs/promises";
import { type Contract, InfraProvider, type ProviderAction } from "stackproof";

interface CreateFolder extends ProviderAction {
  params: { path: string };
}

/** Creates the folder of each expose that is bound to the local platform. */
export class LocalFolders extends InfraProvider<CreateFolder> {
  readonly name = "local-folders";

  plan({ exposes = [] }: Contract) {
    return exposes.flatMap(({ exposeId, binding }) => {
      const path = binding?.platform === "local" && binding.location?.path;
      return path ? { op: "create_folder", resource_type: "folder", resource_id: exposeId, params: { path } } : [];
    });
  }

  apply(actions: CreateFolder[]) {
    return this.applyEach(actions, async ({ params }) =>
      (await mkdir(params.path, { recursive: true })) ? "created" : "unchanged",
    );
  }
}
