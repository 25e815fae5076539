import type { ActionOf, SpriteReference } from '../../../shared/actions/index.js';
import type { Rectangle } from '../../../shared/viewport.js';
import { Bounds } from '../../scene/bounds.js';
import { Matrix } from '../../scene/matrix.js';
import type { Node } from '../../scene/node.js';
import type { Scene } from '../../scene/scene.js';
import { type Ease, easeOf } from '../actions/easing.js';
import { Motion } from '../actions/motion.js';
import type { Timeline } from '../actions/timeline.js';
import type { Track } from '../actions/track.js';
import { nodeNamed } from '../motion/reference.js';
import { controlsOf, WIDEST_ZOOM } from './camera-moves.js';
import { checkIsCamera } from './checks.js';
import { clamp, limitedX, limitedY } from './limits.js';
import { Measure } from './measure.js';

/** The size of these in the world depends on the very zoom that is sought. */
const keepsItsSize = ({ extras }: Node): boolean => extras.fixedSize || extras.billboard !== null;

/** Brings sprites or a rectangle into view, as they are when it begins. */
export class Fit extends Motion {
  progress = 0;
  readonly #ease: Ease | null;
  readonly #subject: Rectangle | (Node | undefined)[];
  readonly #padding: number;
  readonly #x = this.tracks as Track;
  readonly #y = this.#x.next as Track;
  readonly #zoom = this.#y.next as Track;

  constructor(timeline: Timeline, { subject, ms, padding = 0, easing = 'easeInOut' }: ActionOf<'fit'>) {
    checkIsCamera('fit', timeline.node);
    super(timeline, ms, { x: 0, y: 0, zoom: 1 });
    this.#ease = easeOf(easing);
    this.#padding = padding;
    this.#subject = Array.isArray(subject)
      ? subject.map((sprite: SpriteReference) => nodeNamed(sprite, timeline.node))
      : { ...(subject as Rectangle) };
  }

  override update(): void {
    const x = this.#x;
    const y = this.#y;
    const zoom = this.#zoom;
    const isOver = this.elapsed >= this.duration;
    this.progress = isOver ? 1 : this.elapsed / this.duration;
    if (this.progress > 0 && !isOver) this.#ease?.(this);
    // The zoom changes by the same factor in each moment, and the centre keeps pace with the size of the view. So the
    // move is a zoom about one still point, and what is aimed at does not swing out of sight on the way.
    const ratio = zoom.to / zoom.from;
    const factor = ratio ** this.progress;
    const share = Math.abs(ratio - 1) < 1e-6 ? this.progress : (1 - 1 / factor) / (1 - 1 / ratio);
    zoom.value = isOver ? zoom.to : zoom.from * factor;
    x.value = isOver ? x.to : x.from + (x.to - x.from) * share;
    y.value = isOver ? y.to : y.from + (y.to - y.from) * share;
    for (let track = this.tracks; track; track = track.next) track.write();
  }

  protected override begin(): void {
    const camera = this.timeline.node;
    const scene = camera.home as Scene;
    const cos = Math.cos(camera.rotation);
    const sin = Math.sin(camera.rotation);
    const toView = new Matrix().set(cos, -sin, sin, cos, 0, 0);
    const { left, top, right, bottom } = this.#measure(scene, toView);
    for (let track = this.tracks; track; track = track.next) track.to = track.from;
    if (!(left <= right)) return;

    const room = (side: number): number => Math.max(side - 2 * this.#padding, 1);
    const fitting = Math.min(room(scene.width) / (right - left), room(scene.height) / (bottom - top));
    const [min, max] = controlsOf(scene)?.zoom ?? WIDEST_ZOOM;
    // A point fits at any zoom, and a stage with no size yet at none.
    const zoom =
      fitting < Infinity && scene.width * scene.height > 0 ? clamp(fitting, min, max) : this.#zoom.from;
    const centre = toView.invert().apply((left + right) / 2, (top + bottom) / 2);
    this.#zoom.to = zoom;
    this.#x.to = limitedX(scene, centre.x, zoom);
    this.#y.to = limitedY(scene, centre.y, zoom);
  }

  #measure(scene: Scene, toView: Matrix): Bounds {
    const subject = this.#subject;
    if (!Array.isArray(subject)) {
      const { x, y, width, height } = subject;
      return new Bounds().includeUnder(toView, { left: x, top: y, right: x + width, bottom: y + height });
    }
    scene.prepareQuery();
    const measure = new Measure(toView, keepsItsSize);
    for (const node of subject) if (node && !node.destroyed) measure.include(node);
    return measure.bounds;
  }
}
