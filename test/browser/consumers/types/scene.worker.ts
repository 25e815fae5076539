import { createScene, type Frame, type PaintContext, Sprite, serve, tween } from 'spritethread/worker';

class Plane extends Sprite {
  speed = 0.2;

  override action(dt: number): void {
    this.x += this.speed * dt;
    // @ts-expect-error A position is a number.
    this.y = 'low';
  }

  override paint(context: PaintContext): void {
    context.fillRect(0, 0, 8, 8);
    // @ts-expect-error The context has its real type.
    context.fillRect('all');
  }

  fuel(): number {
    return 1;
  }
}

class Carrier extends Sprite {
  constructor(
    props: ConstructorParameters<typeof Sprite>[0],
    readonly callSign: string,
  ) {
    super(props);
  }

  launch(count: number): number {
    for (let i = 0; i < count; i++) this.add(new Plane({ y: 20 * i })).run(tween({ alpha: 0 }, 100));
    return count;
  }

  async scout(image: Frame): Promise<{ leader: Plane }> {
    await this.stage?.loadImage('plane.png');
    return { leader: this.add(new Plane({ image })) };
  }
}

createScene({ width: 10, height: 10 }).add(new Plane()).fuel();

export const sprites = serve({ Carrier, Plane });
