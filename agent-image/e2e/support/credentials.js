import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from './agent.js';

/** A folder for `--credentials`. `only` makes it hold these credentials, by their names, and no other. */
export function credentialFolder() {
  const folder = tempDir();
  return {
    args: [`--credentials=${folder}`],
    only(credentials) {
      rmSync(folder, { recursive: true });
      mkdirSync(folder);
      for (const [name, files] of Object.entries(credentials)) {
        mkdirSync(join(folder, name));
        for (const [key, value] of Object.entries(files)) {
          if (value) writeFileSync(join(folder, name, key), typeof value === 'string' ? value : JSON.stringify(value));
        }
      }
    },
  };
}
