import { NavMesh3D } from '../navmesh/layered/mesh.js';
import { checkTriangles, type Triangles } from '../navmesh/layered/triangles.js';
import { loadRecast } from './peers.js';
import { runRecast } from './recast.js';
import { checkSettings, type BakeOptions } from './settings.js';
import { checkFits, noGround, survey } from './survey.js';

/**
 * Makes the mesh on which a mover can walk in a level: its floors, walls and props, as triangles with y up. It
 * needs the package recast-navigation.
 *
 * A level that would take over 25 million columns of voxels is refused at once. If no ground is found, the error
 * says what is likely wrong.
 */
export async function bakeNavMesh(level: Triangles, options: BakeOptions = {}): Promise<NavMesh3D> {
  const triangles = checkTriangles('The level', level);
  const settings = checkSettings(options);
  const facts = survey(triangles, settings);
  if (facts.levelAreas[1] === 0) throw noGround(facts, settings);
  checkFits(facts, settings);

  const report = async (share: number, stage: string): Promise<void> => {
    settings.onProgress(share, stage);
    // This lets a page draw the progress.
    if (options.onProgress) await new Promise((resolve) => setTimeout(resolve));
  };
  const ground = await runRecast(await loadRecast(), triangles, facts.isWalkable, settings, report);
  if (ground.indices.length === 0) throw noGround(facts, settings);
  await report(0.85, 'Joining the mesh');
  const mesh = NavMesh3D.fromTriangles(ground, { height: settings.height, bakedRadius: settings.radius });
  await report(1, 'Done');
  return mesh;
}
