const number = (value: number | bigint) => value.toLocaleString("en");
const counted = (count: number | bigint, noun: string) =>
  `${number(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;

export const en = {
  number,
  close: "Close",
  cancel: "Cancel",
  apply: "Apply",
  previous: "Previous",
  next: "Next",

  // The header
  newGame: "New",
  open: "Open",
  share: "Save",
  rules: "Rules",
  undo: "Undo",
  redo: "Redo",
  help: "Help and settings",
  notSaved: "This browser cannot keep your work. Save it to a file before you leave.",

  // The board and the tray
  board: "Board",
  tray: "Tray",
  emptyTray: "Every piece is on the board.",
  gridOf: (rows: number, cols: number) => `${rows} × ${cols} squares`,
  pyramidOf: (rows: number) => `Pyramid of ${counted(rows, "row")}`,
  freeRim: "free rim",
  rimOf: (colour: number) => `rim ${colour}`,
  noTurns: "no turns",
  piece: (index: number) => `Piece ${index}`,
  sides: {
    north: "north",
    east: "east",
    south: "south",
    west: "west",
    left: "left",
    right: "right",
    base: "base",
    top: "top",
  },
  empty: "empty",
  locked: "locked",
  inConflict: "in conflict",
  fits: "fits",
  nothingFits: "nothing fits",

  // The tools
  tools: "Tools",
  turn: "Turn",
  lift: "Lift",
  lock: "Lock",
  unlock: "Unlock",
  colours: "Colours",
  area: "Area",
  clear: "Clear",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  promptIdle: "Drag a piece, or choose it and then a cell.",
  promptArea: "Choose two opposite corners.",
  promptSolved: "Every edge matches.",
  piecesFit: (cell: string, count: number) =>
    count === 0
      ? `No piece of the tray fits at ${cell}.`
      : `${counted(count, "piece")} ${count === 1 ? "fits" : "fit"} at ${cell}.`,
  cellsFit: (piece: number, count: number) =>
    `Piece ${piece} fits ${count === 0 ? "no empty cell" : counted(count, "empty cell")}.`,
  areaHolds: (count: number) => `The area holds ${counted(count, "piece")}.`,
  placed: (piece: number, cell: string, fits: boolean) =>
    `Piece ${piece} placed at ${cell}${fits ? "" : ", in conflict"}.`,
  turned: (piece: number) => `Piece ${piece} turned.`,
  lifted: (count: number) => `${counted(count, "piece")} lifted.`,
  lockChanged: (count: number, locks: boolean) =>
    `${counted(count, "piece")} ${locks ? "locked" : "unlocked"}.`,
  pieceIsLocked: "This piece is locked. Unlock it to move it.",
  turnsForbidden: "Under these rules, pieces do not turn.",

  // The solver
  solver: "Solver",
  piecesPlaced: "Pieces",
  edgesMatched: "Edges",
  conflicts: "Conflicts",
  question: "Can it be completed?",
  verdicts: {
    solved: "Yes",
    impossible: "No",
    searching: "Not known yet",
    unknown: "Not known yet",
  },
  solved: "Solved!",
  hint: "Hint",
  finish: "Finish",
  count: "Count",
  optimise: "Optimise",
  stop: "Stop",
  searching: "Searching…",
  stopped: "Stopped before an answer.",
  effort: (seconds: number, nodes: number) => {
    const work = nodes.toLocaleString("en", { notation: "compact" });
    return `${number(seconds)} s${nodes > 0 ? ` · ${work} nodes` : ""}`;
  },
  solutions: (count: bigint, isExact: boolean) =>
    isExact || count === 0n
      ? `${counted(count, "solution")}${isExact ? "" : " so far"}`
      : `At least ${counted(count, "solution")}`,
  solutionNumber: (index: number) => `Solution ${number(index)}`,
  stepThrough: "Step through them",
  upToRotation: "Count the turns of a board as one",
  bestScore: (matched: number, edges: number) => `${number(matched)} of ${counted(edges, "edge")}`,
  notBeaten: "Your board is as good, so it stays.",
  curve: "Matched edges over time",
  method: "Method",
  methods: { beam: "Beam", anneal: "Annealing", genetic: "Genetic" },
  duration: "Duration",

  // New
  newTitle: "New puzzle",
  examplesTitle: "Start from an example",
  examples: {
    starter: "First steps",
    smallPyramid: "Nine triominos",
    tetravex: "Tetravex",
    largePyramid: "The great pyramid",
    framed: "Framed",
    eternity: "As hard as Eternity II",
  },
  generateTitle: "Or generate one",
  shape: "Pieces",
  shapes: { grid: "Squares", pyramid: "Triominos" },
  rows: "Rows",
  cols: "Columns",
  frameColours: "Frame colours",
  clues: "Clues",
  seed: "Seed",
  kind: "Kind",
  kinds: {
    solvable: "Solvable",
    unique: "One solution",
    unsolvable: "Unsolvable",
    mirror: "One piece flipped",
    random: "Random",
  },
  generate: "Generate",
  generating: "Generating…",
  seedName: (seed: string) => `Seed ${seed}`,

  // Open
  openTitle: "Open a puzzle",
  chooseFile: "Choose a file",
  orDrop: "or drop one anywhere on the page",
  pasteHere: "Or paste text or a link",
  pasted: "Pasted puzzle",
  read: "Read",
  reading: "Reading…",
  readOptions: "How the file is written",
  sideOrder: "Order of the sides",
  automatic: "automatic",
  rimOption: "Rim: a colour, or “free”",
  piecesDoNotTurn: "Pieces do not turn",
  baseOne: "Rows and columns count from 1",
  ignoreCase: "Read small letters as capitals",
  distinctCase: "Small letters and capitals are different values",
  usePieces: "An e2.bucas.name link is made of the pieces on screen",
  problemsIn: (count: number, name: string) => `${counted(count, "problem")} in ${name}`,
  noProblem: "No problem was found in this text.",
  atLine: (line: number, text: string) => `Line ${line}: ${text}`,
  sizeOption: "Rows x columns",
  goTo: "Go to problem",
  tooLarge: (cells: number, most: number) =>
    `A board of ${number(cells)} pieces is too large to draw: this page takes up to ${number(most)}. The solveur command takes larger ones.`,
  fileTooLarge: (mebibytes: number) =>
    `This file is larger than ${mebibytes} MiB. Use the solveur command for it.`,
  tooLong: (most: number) => `A board has at most ${number(most)} rows and as many columns.`,
  tooManyColours: (most: number) => `A puzzle has at most ${number(most)} colours.`,
  badOption: {
    seed: "A seed is at most 18446744073709551615.",
    sides: "The order of the sides is N, E, S and W, each once, such as WNES.",
    rim: "The rim is a colour, or “free”.",
    size: "The size is rows and columns up to 256, such as 4x6.",
  },
  internalError: (text: string) => `Internal error, which is a bug in solveur: ${text}`,
  unreadable: {
    newer: "This game comes from a newer version of the page.",
    damaged: "This link is damaged or cut short.",
  },
  savedGames: "Your games",
  placedOf: (placed: number, pieces: number) => `${placed} of ${pieces} placed`,
  forget: (name: string) => `Delete ${name}`,
  confirmForget: (name: string) => `Delete “${name}” from this browser?`,

  // Save
  shareTitle: "Save and share",
  name: "Name",
  saveFile: "Save a file",
  saveFileHelp: "Text that the solveur command reads",
  exportSvg: "Export SVG",
  exportSvgHelp: "A picture of the board and the tray",
  print: "Print the pieces",
  printHelp: "To cut out and play on a table",
  link: "Link to this position",
  bucasLink: "Link for e2.bucas.name",
  copy: "Copy",
  copied: "Copied",

  // Rules and colours
  rim: "Rim",
  rimIsFree: "Any colour may lie on the rim",
  rimColour: "Colour of the rim",
  piecesTurn: "Pieces may turn",
  pyramidRules: "Triominos turn but never flip, and any value may lie on the rim.",
  coloursTitle: (piece: number) => `Colours of piece ${piece}`,
  colourRange: {
    grid: "Each colour is a whole number.",
    pyramid: "Each value is one digit or letter.",
  },

  // Help
  goal: "Fill the board so that touching faces have the same colour. On a board of squares, the grey faces go on the rim.",
  pointerHelp:
    "Drag a piece to a cell, onto another to swap them, or off the board to lift it. Or tap a piece and then a cell, in either order. Tap a chosen piece again to turn it.",
  keyboard: "Keyboard",
  keys: [
    ["← ↑ → ↓", "Move around the board or the tray"],
    ["T", "Go between the board and the tray"],
    ["Enter", "Choose, place or swap"],
    ["R", "Turn"],
    ["Delete", "Lift"],
    ["L", "Lock or unlock"],
    ["C", "Change the colours"],
    ["Shift + ← ↑ → ↓", "Choose an area"],
    ["H", "Hint"],
    ["Esc", "Let go, or stop the solver"],
    ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
  ],
  language: "Language",
  theme: "Theme",
  themes: { system: "Same as the system", light: "Light", dark: "Dark" },
};

export type Words = typeof en;
