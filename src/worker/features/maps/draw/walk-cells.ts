import type { Edges } from '../../../scene/bounds.js';
import type { Cells } from '../model/cells.js';
import type { Survey } from './survey.js';

export interface CellVisitor {
  visit(survey: Survey, cell: number, column: number, row: number): void;
}

/** Visits the tiles of a layer that may paint in an area of its space, in the order that Tiled paints them in. */
export function walkCells(survey: Survey, area: Edges, visitor: CellVisitor): void {
  if (survey.reach.empty) return;
  const { planes, grid } = survey.layer;
  const walk = grid.isIsometric ? walkDiagonals : walkRows;
  for (let i = 0; i < planes.length; i++) walk(survey, planes[i], area, visitor);
}

function walkRows(survey: Survey, cells: Cells, area: Edges, visitor: CellVisitor): void {
  const { reach, layer } = survey;
  const { grid } = layer;
  const shiftX = grid.shiftsRows ? grid.cellWidth / 2 : 0;
  const shiftY = grid.shiftsColumns ? grid.cellHeight / 2 : 0;
  const left =
    Math.max(cells.firstColumn, Math.floor((area.left - reach.right - shiftX) / grid.stepX) + 1) | 0;
  const top = Math.max(cells.firstRow, Math.floor((area.top - reach.bottom - shiftY) / grid.stepY) + 1) | 0;
  const right = Math.min(cells.lastColumn, Math.ceil((area.right - reach.left) / grid.stepX) - 1) | 0;
  const bottom = Math.min(cells.lastRow, Math.ceil((area.bottom - reach.top) / grid.stepY) - 1) | 0;
  const leftward = grid.isOrthogonal && layer.drawsLeftward;
  const upward = grid.isOrthogonal && layer.drawsUpward;
  // The columns that are shifted down come after their neighbours on both sides.
  const passes = grid.shiftsColumns ? 2 : 1;
  for (let down = top; down <= bottom; down++) {
    const row = upward ? top + bottom - down : down;
    for (let pass = 0; pass < passes; pass++) {
      for (let across = left; across <= right; across++) {
        const column = leftward ? left + right - across : across;
        if (passes === 2 && grid.isShifted(column) !== (pass === 1)) continue;
        const cell = cells.get(column, row);
        if (cell !== 0) visitor.visit(survey, cell, column, row);
      }
    }
  }
}

/** A line across the screen has one sum of column and row, and a line down it one difference. */
function walkDiagonals(survey: Survey, cells: Cells, area: Edges, visitor: CellVisitor): void {
  const { reach, layer } = survey;
  const { stepX, stepY, shape } = layer.grid;
  const { firstColumn, firstRow, lastColumn, lastRow } = cells;
  // Cells of an odd size are moved by half a unit, onto whole ones.
  const firstSum = Math.max(firstColumn + firstRow, Math.floor((area.top - reach.bottom) / stepY) + 1) | 0;
  const lastSum = Math.min(lastColumn + lastRow, Math.ceil((area.bottom - reach.top + 0.5) / stepY) - 1) | 0;
  const firstDifference = Math.floor((area.left - reach.right - 0.5) / stepX) + 2 - shape.rows;
  const lastDifference = Math.ceil((area.right - reach.left) / stepX) - shape.rows;
  for (let sum = firstSum; sum <= lastSum; sum++) {
    const first = Math.max(firstColumn, sum - lastRow, Math.ceil((sum + firstDifference) / 2)) | 0;
    const last = Math.min(lastColumn, sum - firstRow, Math.floor((sum + lastDifference) / 2)) | 0;
    for (let column = first; column <= last; column++) {
      const cell = cells.get(column, sum - column);
      if (cell !== 0) visitor.visit(survey, cell, column, sum - column);
    }
  }
}
