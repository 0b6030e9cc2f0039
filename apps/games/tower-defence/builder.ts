/** What a tap on the board means. */
import type { Point } from 'pathwright';
import type { DefenceGame, Tower } from './rules.js';
import { TOP_RANK, type TowerKind } from './tuning.js';

export type Tool = TowerKind | 'sell';

export class Builder {
  /** The tower whose upgrade is on offer. Only a tap on this one spends gold on an upgrade. */
  selected: Tower | undefined;

  constructor(readonly defence: DefenceGame) {}

  /** Builds, sells, selects a tower or upgrades the selected one. If it cannot, it says why. */
  use(tool: Tool, cell: Point): string | undefined {
    const { defence, selected } = this;
    const tower = defence.towerAt(cell);
    this.selected = tool === 'sell' ? undefined : tower;
    if (tool !== 'sell') return tower && tower !== selected ? undefined : defence.build(cell, tool);
    if (!tower) return 'There is no tower there to sell.';
    defence.sell(tower);
    return undefined;
  }

  /** What a tower's next rank costs, in a few words. */
  priceTag({ cell, kind, rank }: Tower): string {
    return rank === TOP_RANK ? 'Fully upgraded' : `Upgrade: ${this.defence.priceAt(cell, kind)} gold`;
  }

  /** What a tap on a tower would do, in a sentence. */
  offer(tool: Tool, tower: Tower): string {
    const { defence } = this;
    if (tool === 'sell') return `Sell for ${defence.refundFor(tower)} gold.`;
    if (tower.rank === TOP_RANK) return 'This tower is fully upgraded.';
    const price = defence.priceAt(tower.cell, tower.kind);
    if (price > defence.gold) return `An upgrade costs ${price} gold, and you have ${defence.gold}.`;
    return tower === this.selected
      ? `Tap the tower again to upgrade it for ${price} gold.`
      : `An upgrade costs ${price} gold. Tap the tower to select it.`;
  }
}
