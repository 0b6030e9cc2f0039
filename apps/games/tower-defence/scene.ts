/** The Phaser side: it shows a `Defence`, and passes the pointer on to the controls. */
import type { Point } from 'pathwright';
import * as Phaser from 'phaser';
import { Camera } from '../shared/camera.js';
import { fixedSteps } from '../shared/fixed-steps.js';
import { watchGestures } from '../shared/gestures.js';
import { angleTo, clamp, distance, lerp } from '../shared/numbers.js';
import { paint } from '../shared/sprite.js';
import type { Hud } from './hud.js';
import { cellsOf, paintField, paintGround } from './ground.js';
import { rangeOf, type DefenceGame, type GameEvent, type Tower } from './rules.js';
import { SPRITES } from './sprites.js';
import { CREEPS, STEP, TILE, TOWERS } from './tuning.js';

type Image = Phaser.GameObjects.Image;

/** A sprite's texture has two pixels for each unit of the world. Mipmaps need a power of two a side. */
const SPRITE_SIZE = 256;
const LARGEST_TEXTURE = 3072;
const DEPTH = { ground: 0, field: 1, route: 2, bases: 3, creeps: 4, guns: 5, marks: 6, tag: 7 };
/** The most CSS pixels that zooming in gives a tile. */
const CLOSEST = 72;

export class DefenceScene extends Phaser.Scene {
  declare camera: Camera;
  declare private defence: DefenceGame;
  declare private board: Phaser.Geom.Rectangle;
  declare private field: Image;
  declare private route: Phaser.GameObjects.Graphics;
  declare private marks: Phaser.GameObjects.Graphics;
  declare private priceTag: Phaser.GameObjects.Text;
  /** Where the mouse is on the canvas. */
  private mouse: Point | undefined;
  /** An image for each thing on show, and those of them that this frame has not yet shown. */
  private readonly images = new Map<object, Image>();
  private stale = new Set<object>();
  private isFieldPainted = false;
  private readonly advance = fixedSteps(STEP, () => this.defence.step());

  constructor(private readonly hud: Hud) {
    super('defence');
  }

  create(): void {
    const { maze } = (this.defence = this.hud.defence);
    for (const [key, sprite] of Object.entries(SPRITES)) {
      this.texture(key, SPRITE_SIZE, SPRITE_SIZE, (context) => {
        context.setTransform(2, 0, 0, 2, SPRITE_SIZE / 2, SPRITE_SIZE / 2);
        paint(context, sprite);
      });
    }
    const corners = cellsOf(maze).flatMap((cell) => maze.layout.outline(cell).map(({ x, y }) => [x, y]));
    this.board = Phaser.Geom.Rectangle.Inflate(Phaser.Geom.Rectangle.FromPoints(corners), 22, 22);
    const { x, y, width, height } = this.board;
    this.camera = new Camera({ x, y, width, height, turnToFit: true, closest: CLOSEST / TILE });
    this.images.clear();
    this.boardImage('ground', paintGround);
    this.field = this.boardImage('field', paintField);
    this.route = this.add.graphics().setDepth(DEPTH.route);
    this.marks = this.add.graphics().setDepth(DEPTH.marks);
    const style = { font: 'bold 28px system-ui, sans-serif', color: '#ffd65c', backgroundColor: '#262b3d' };
    this.priceTag = this.add.text(0, 0, '', style).setPadding(14, 8).setOrigin(0.5).setDepth(DEPTH.tag);
  }

  listenTo(canvas: HTMLCanvasElement): void {
    watchGestures(canvas, {
      tap: (at) => this.tap(this.cellUnder(at)),
      drag: (from, to) => this.camera.move(from, to),
      pinch: (from, to, factor) => this.camera.move(from, to, factor),
    });
    canvas.onpointermove = ({ pointerType, offsetX: x, offsetY: y }) =>
      (this.mouse = pointerType === 'touch' ? undefined : { x, y });
    canvas.onpointerleave = () => (this.mouse = undefined);
  }

  override update(time: number, milliseconds: number): void {
    const { hud, defence } = this;
    if (hud.defence !== defence) return void this.scene.restart();
    this.followCamera();
    this.advance(Math.min(milliseconds / 1000, 0.1) * hud.speed);
    for (const event of hud.events.splice(0)) this.playEffect(event);
    const hovered = this.mouse && this.cellUnder(this.mouse);
    hud.refresh(hovered);

    if (hud.thinking && !this.isFieldPainted) {
      this.field.destroy();
      this.field = this.boardImage('field', paintField);
      this.isFieldPainted = true;
    }
    this.field.setVisible(hud.thinking);
    this.stale = new Set(this.images.keys());
    this.marks.clear();
    this.showRoutes(time);
    this.showPieces(time);
    if (hovered && defence.maze.level.grid.contains(hovered)) this.showPreview(hovered);
    this.showOffer();
    for (const thing of this.stale) {
      this.images.get(thing)?.destroy();
      this.images.delete(thing);
    }
  }

  /** The angle at which something is upright on the screen. */
  private get up(): number {
    return this.camera.turned ? -Math.PI / 2 : 0;
  }

  private followCamera(): void {
    const { camera, scale } = this;
    // The canvas has a pixel for each of the screen's, which Phaser's own resize modes do not give.
    const { clientWidth, clientHeight } = scale.parent as HTMLElement;
    const [width, height] = [clientWidth, clientHeight].map((size) =>
      Math.max(1, Math.round(size * devicePixelRatio)),
    );
    if (scale.width !== width || scale.height !== height) scale.resize(width, height);
    camera.fit(clientWidth, clientHeight);
    const { x, y } = camera.centre;
    this.cameras.main
      .setZoom(camera.scale * devicePixelRatio)
      .setRotation(-this.up)
      .centerOn(x, y);
    this.game.canvas.dataset.worldToCss = `matrix(${camera.matrix.join()})`;
  }

  private cellUnder(pointer: Point): Point {
    return this.defence.maze.layout.toCell(this.camera.toWorld(pointer));
  }

  private tap(cell: Point): void {
    if (!this.hud.use(cell)) return;
    this.isFieldPainted = false;
    this.burst(this.defence.maze.layout.toPixel(cell), 0.7 * TILE, 0xffffff, 450);
  }

  private showRoutes(time: number): void {
    const { field, spawns, layout } = this.defence.maze;
    this.route.clear().setAlpha(this.defence.phase === 'wave' ? 0.55 : 1);
    for (const spawn of spawns) {
      const path = field.pathFrom(spawn).map((cell) => layout.toPixel(cell));
      path.slice(1).forEach((to, index) => {
        const from = path[index];
        if (distance(from, to) > 1.5 * TILE) return;
        for (let share = (time / 1800) % (1 / 3); share < 1; share += 1 / 3) {
          const { x, y } = lerp(from, to, share);
          this.route.fillStyle(0x4b3a63).fillRect(x - 5, y - 5, 10, 10);
          this.route.fillStyle(0xffffff).fillRect(x - 3, y - 3, 6, 6);
        }
      });
    }
  }

  private showPieces(time: number): void {
    const { maze, towers, creeps, shots } = this.defence;
    const { layout } = maze;
    for (const spawn of maze.spawns)
      this.show(spawn, 'nest', layout.toPixel(spawn), 'bases').rotation = time / 1500;
    for (const exit of maze.exits) this.show(exit, 'keep', layout.toPixel(exit), 'guns');
    for (const tower of towers) this.showTower(tower);
    for (const shot of shots) {
      this.show(shot, `${shot.tower.kind}Shot`, shot.at, 'guns').rotation = angleTo(shot.at, shot.target.at);
    }
    for (const creep of creeps) {
      const stride = Math.floor((4 * creep.walked) / (creep.cost || 1)) % 2;
      const image = this.show(creep, creep.kind + stride, creep.at, 'creeps');
      turn(image, angleTo(layout.toPixel(creep.from), layout.toPixel(creep.to)));
      if (creep.chill > 0) this.marks.fillStyle(0xa8ecff, 0.5).fillCircle(creep.at.x, creep.at.y, 20);
      if (creep.health === creep.fullHealth) continue;
      this.marks.save().translateCanvas(creep.at.x, creep.at.y).rotateCanvas(this.up);
      this.marks.fillStyle(0x262b3d).fillRect(-18, -32, 36, 8);
      this.marks
        .fillStyle(0x8ff06e)
        .fillRect(-16, -30, (32 * creep.health) / creep.fullHealth, 4)
        .restore();
    }
  }

  private showTower(tower: Tower): void {
    const { kind, rank, at, target, reload } = tower;
    this.show(tower.cell, `base${rank}`, at, 'bases');
    const gun = this.show(tower, kind, at, 'guns').setScale(0.43 + 0.05 * rank);
    const recoil = target ? Math.max(0, reload - TOWERS[kind].reload + 0.15) / 2 : 0;
    gun.setOrigin(0.5 + recoil, 0.5);
    if (target) turn(gun, angleTo(at, target.at));
  }

  /** The tower that a click would build, and its range: red if it would be refused. */
  private showPreview(cell: Point): void {
    const { defence, hud } = this;
    const { tool } = hud;
    const at = defence.maze.layout.toPixel(cell);
    const tower = defence.towerAt(cell);
    const kind = tower?.kind ?? tool;
    if (kind === 'sell') return;
    const color = tool === 'sell' || (!tower && hud.refusal) ? 0xff3b30 : 0xffffff;
    const range = rangeOf(kind, tower?.rank);
    this.marks.fillStyle(color, 0.15).fillCircle(at.x, at.y, range);
    this.marks.lineStyle(3, color, 0.8).strokeCircle(at.x, at.y, range).strokeCircle(at.x, at.y, 29);
    if (!tower) this.show(hud, kind, at, 'guns').setAlpha(0.7);
  }

  /** The selected tower's range, and the price of its upgrade: above it, where a finger does not hide it. */
  private showOffer(): void {
    const { camera, priceTag } = this;
    const { builder } = this.hud;
    const tower = builder.selected;
    priceTag.setVisible(tower !== undefined);
    if (!tower) return;
    this.showPreview(tower.cell);
    priceTag.setText(builder.priceTag(tower));
    // It is shown at half its size, to be sharp on a dense screen.
    const [margin, lift] = [priceTag.width / 4, 0.5 * TILE * camera.scale + 18];
    const over = camera.toScreen(tower.at);
    const { x, y } = camera.toWorld({
      x: clamp(over.x, margin, this.game.canvas.clientWidth - margin),
      y: over.y + (over.y > lift + 14 ? -lift : lift),
    });
    priceTag
      .setPosition(x, y)
      .setScale(0.5 / camera.scale)
      .setRotation(this.up);
  }

  private playEffect(event: GameEvent): void {
    if (event.type === 'hit') {
      const { at, tower } = event.shot;
      this.burst(at, TOWERS[tower.kind].splash || 12, tower.kind === 'frost' ? 0xbdf1ff : 0xffc46b);
      return;
    }
    const { at, kind } = event.creep;
    const isKill = event.type === 'killed';
    this.burst(at, isKill ? 30 : 90, isKill ? 0xffffff : 0xff3b30);
    const style = { font: 'bold 48px system-ui, sans-serif', stroke: '#262b3d', strokeThickness: 9 };
    const text = isKill ? `+${CREEPS[kind].bounty}` : `−${CREEPS[kind].lives} ♥`;
    const label = this.add.text(at.x, at.y, text, { ...style, color: isKill ? '#ffd65c' : '#ff8a80' });
    label.setOrigin(0.5).setScale(0.5).setRotation(this.up).setDepth(DEPTH.marks);
    this.fade(label, { displayOriginY: 110, duration: 900, ease: 'Quad.In' });
  }

  private burst({ x, y }: Point, radius: number, color: number, duration = 280): void {
    this.fade(this.add.circle(x, y, radius, color, 0.75).setScale(0.4).setDepth(DEPTH.marks), {
      scale: 1,
      duration,
    });
  }

  private fade(targets: Phaser.GameObjects.GameObject, change: object): void {
    this.tweens.add({ targets, alpha: 0, ...change, onComplete: () => targets.destroy() });
  }

  /** Keeps an image for `thing` on show during this frame. */
  private show(thing: object, key: string, { x, y }: Point, layer: keyof typeof DEPTH): Image {
    const image = this.images.get(thing) ?? this.add.image(x, y, key).setScale(0.5).setDepth(DEPTH[layer]);
    this.images.set(thing, image);
    this.stale.delete(thing);
    if (image.texture.key !== key) image.setTexture(key);
    return image.setPosition(x, y);
  }

  /** An image that covers the board. */
  private boardImage(key: 'ground' | 'field', painter: typeof paintGround): Image {
    const { x, y, width, height } = this.board;
    const detail = Math.min(1.5, LARGEST_TEXTURE / Math.max(width, height));
    this.texture(key, width * detail, height * detail, (context) => {
      context.setTransform(detail, 0, 0, detail, -x * detail, -y * detail);
      painter(context, this.defence.maze);
    });
    return this.add
      .image(x, y, key)
      .setOrigin(0)
      .setScale(1 / detail)
      .setDepth(DEPTH[key]);
  }

  private texture(
    key: string,
    width: number,
    height: number,
    draw: (context: CanvasRenderingContext2D) => void,
  ): void {
    if (this.textures.exists(key)) this.textures.remove(key);
    const texture = this.textures.createCanvas(key, Math.ceil(width), Math.ceil(height));
    if (texture) draw(texture.context);
    texture?.refresh();
  }
}

function turn(image: Image, angle: number): void {
  image.rotation += Phaser.Math.Angle.Wrap(angle - image.rotation) * 0.3;
}
