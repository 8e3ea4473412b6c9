import { folderAt } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';

/** Such a repository is read as loose files are, whose parts may be on other branches and in `.github`. */
export const CLASSROOM = 'GitHub Classroom';

export async function isClassroom(folder: Folder): Promise<boolean> {
  const workflows = (await folderAt(folder, '.github/workflows'))?.files ?? [];
  return workflows.some((name) => /^classroom\.ya?ml$/.test(name)) || !!(await folderAt(folder, '.github/classroom'));
}
