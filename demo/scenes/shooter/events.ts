/** The data of each event, for the classes and for the page. */
export interface GameEvents {
  kill: number;
  hull: number;
  score: number;
  over: number;
  pilot: string;
  weapons: string;
}
