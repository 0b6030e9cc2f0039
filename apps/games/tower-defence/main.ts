import * as Phaser from 'phaser';
import { button } from '../shared/element.js';
import { Hud } from './hud.js';
import { levelPicker } from './level-picker.js';
import { DefenceScene } from './scene.js';
import './style.css';

const hud = new Hud(
  button('Zoom', () => scene.camera.cycleZoom()),
  button('Levels', () => picker.showModal()),
);
const picker = levelPicker((level) => hud.play(level));
const scene = new DefenceScene(hud);

new Phaser.Game({
  parent: hud.shell.stage,
  scene,
  backgroundColor: '#21493b',
  render: { mipmapFilter: 'LINEAR_MIPMAP_NEAREST' },
  banner: false,
  audio: { noAudio: true },
  // Smoothing would slow the game down on a slow machine; the rules take fixed steps anyway.
  fps: { smoothStep: false },
  // Input comes from the gestures that all the games share.
  input: { keyboard: false, mouse: false, touch: false },
  callbacks: { postBoot: ({ canvas }) => scene.listenTo(canvas) },
});
