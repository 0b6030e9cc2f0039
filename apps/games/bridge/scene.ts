import type { NavMesh3D, Point3 } from 'pathwright/navmesh';
import * as three from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { watchGestures } from '../shared/gestures.js';
import type { Outing } from './rules.js';

const SHIRTS = [0xe2543e, 0xf2b134, 0x3f7fd9, 0xf4f1ea];

function dispose(object: three.Object3D): void {
  object.removeFromParent().traverse((each) => {
    const { geometry, material } = each as Partial<three.Mesh<three.BufferGeometry, three.Material>>;
    geometry?.dispose();
    material?.dispose();
  });
}

function linesOf(points: readonly three.Vector3Like[], color: number): three.LineSegments {
  const geometry = new three.BufferGeometry().setFromPoints(
    points.map((point) => new three.Vector3().copy(point)),
  );
  return new three.LineSegments(geometry, new three.LineBasicMaterial({ color }));
}

/** The mesh as it is now, with its links. */
function overlayOf(mesh: NavMesh3D): three.Group {
  const { positions, indices, areas } = mesh.toTriangles();
  const geometry = new three.BufferGeometry().setAttribute(
    'position',
    new three.BufferAttribute(positions, 3),
  );
  const faces = geometry.setIndex(new three.BufferAttribute(indices, 1)).toNonIndexed();
  const colors = areas.flatMap((area) =>
    Array.from({ length: 3 }, () => (area ? [1, 0.35, 0.05] : [0, 0.45, 1])).flat(),
  );
  faces.setAttribute('color', new three.Float32BufferAttribute(colors, 3));
  return new three.Group().add(
    new three.Mesh(
      faces,
      new three.MeshBasicMaterial({
        vertexColors: true,
        transparent: true,
        opacity: 0.45,
        depthWrite: false,
      }),
    ),
    linesOf(
      mesh.walls.flatMap(({ from, to }) => [from, to]),
      0x0b3c7a,
    ),
    linesOf(
      mesh.links.flatMap(({ from, to }) => [from, to]),
      0xb000d0,
    ),
  );
}

/** Draws an outing with three.js, and tells where the level is tapped: undefined for a tap that misses it. */
export class BridgeScene {
  private readonly renderer = new three.WebGLRenderer({ antialias: true });
  private readonly scene = new three.Scene();
  private readonly camera = new three.PerspectiveCamera(35);
  private readonly controls = new OrbitControls(this.camera, this.renderer.domElement);
  private readonly sun = new three.DirectionalLight(0xfff4e0, 2);
  private readonly bounds = new three.Box3();
  private level = new three.Group();
  private actors = new three.Group();
  private walkers: three.Object3D[] = [];
  private flag = new three.Object3D();
  private overlay = { group: new three.Group(), revision: -1 };
  private paths: three.Object3D = new three.Group();

  constructor(
    private readonly stage: HTMLElement,
    onTap: (point: Point3 | undefined) => void,
  ) {
    const { renderer, scene, sun } = this;
    const canvas = renderer.domElement;
    renderer.shadowMap.enabled = sun.castShadow = true;
    sun.shadow.mapSize.setScalar(2048);
    scene.background = new three.Color(0xcfe5f2);
    scene.add(sun, sun.target, new three.HemisphereLight(0xffffff, 0x8f9a80, 1.5));
    this.controls.maxPolarAngle = 0.48 * Math.PI;
    stage.prepend(canvas);
    new ResizeObserver(() => this.frame()).observe(stage);

    watchGestures(canvas, { tap: (at) => onTap(this.pointUnder(at)) });
  }

  /** Replaces all that is shown. */
  show(level: three.Group, { crowd, mesh }: Outing): void {
    const { radius } = mesh;
    for (const old of [this.level, this.actors]) dispose(old);
    const body = new three.CapsuleGeometry(0.85 * radius, 1.7 * radius).translate(0, 1.7 * radius, 0);
    const visor = new three.BoxGeometry(radius / 2, radius / 2.5, radius).translate(
      0.65 * radius,
      2.5 * radius,
      0,
    );
    const painted = (geometry: three.BufferGeometry, color: number): three.Mesh =>
      Object.assign(new three.Mesh(geometry, new three.MeshLambertMaterial({ color })), { castShadow: true });
    this.walkers = crowd.agents.map(({ id }) =>
      painted(body, SHIRTS[id % SHIRTS.length]).add(painted(visor, 0x27303f)),
    );
    this.flag = painted(
      new three.ConeGeometry(radius, 2 * radius, 4).rotateX(Math.PI).translate(0, 6 * radius, 0),
      0xd81b60,
    );
    this.actors = new three.Group().add(this.flag, ...this.walkers);
    this.scene.add((this.level = level), this.actors);
    this.overlay.revision = -1;

    const { center, radius: size } = this.bounds.setFromObject(level).getBoundingSphere(new three.Sphere());
    this.sun.target.position.copy(center);
    this.sun.position.set(-0.5, 1.3, 0.7).multiplyScalar(size).add(center);
    this.sun.shadow.normalBias = size / 400;
    Object.assign(this.sun.shadow.camera, {
      left: -size,
      right: size,
      top: size,
      bottom: -size,
      near: 0,
      far: 3 * size,
    }).updateProjectionMatrix();
    this.controls.target.copy(center);
    // An upright screen looks along the level's length.
    const isUpright = this.stage.clientHeight > this.stage.clientWidth;
    this.camera.position
      .set(isUpright ? -0.62 : 0.16, isUpright ? 0.85 : 0.62, isUpright ? 0.3 : 0.8)
      .add(center);
    this.frame();
  }

  draw({ crowd, mesh, goal }: Outing, showsMesh: boolean): void {
    crowd.agents.forEach((agent, i) => {
      this.walkers[i].position.copy(agent);
      this.walkers[i].rotation.y = -agent.heading;
    });
    this.flag.visible = goal !== undefined;
    if (goal) this.flag.position.copy(goal);
    this.flag.rotation.y = 2 * crowd.time;

    if (showsMesh && this.overlay.revision !== mesh.revision) {
      dispose(this.overlay.group);
      this.overlay = { group: overlayOf(mesh).translateY(mesh.radius / 3), revision: mesh.revision };
      this.scene.add(this.overlay.group);
    }
    this.overlay.group.visible = showsMesh;
    dispose(this.paths);
    const legs = showsMesh
      ? crowd.agents.flatMap(({ path }) => path.slice(1).flatMap((to, i) => [path[i], to]))
      : [];
    this.scene.add((this.paths = linesOf(legs as Point3[], 0xffffff).translateY(mesh.radius)));
    this.renderer.render(this.scene, this.camera);
  }

  private pointUnder({ x, y }: three.Vector2Like): Point3 | undefined {
    const { clientWidth, clientHeight } = this.stage;
    const ray = new three.Raycaster();
    ray.setFromCamera(new three.Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.camera);
    return ray.intersectObject(this.level).at(0)?.point;
  }

  /** Steps back until the whole level is in view. */
  private frame(): void {
    const { stage, camera, renderer, controls, bounds } = this;
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(stage.clientWidth, stage.clientHeight, false);
    camera.aspect = stage.clientWidth / stage.clientHeight;
    if (bounds.isEmpty()) return;
    camera.lookAt(controls.target);
    const [slope, toView] = [Math.tan((camera.fov * Math.PI) / 360), camera.quaternion.clone().invert()];
    const { min, max } = bounds;
    const needs = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => {
      const corner = new three.Vector3((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
      const { x, y, z } = corner.sub(controls.target).applyQuaternion(toView);
      return z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope;
    });
    const away = Math.max(...needs);
    Object.assign(camera, { near: away / 100, far: 10 * away }).updateProjectionMatrix();
    camera.position.sub(controls.target).setLength(away).add(controls.target);
    controls.update();
  }
}
