import type { Words } from "./en";

const number = (value: number | bigint) => value.toLocaleString("fr");
const plural = (count: number | bigint, ending = "s") => (count > 1 ? ending : "");
const counted = (count: number | bigint, noun: string) =>
  `${number(count)} ${noun}${plural(count)}`;

export const fr: Words = {
  number,
  close: "Fermer",
  cancel: "Annuler",
  apply: "Appliquer",
  previous: "Précédent",
  next: "Suivant",

  // The header
  newGame: "Nouveau",
  open: "Ouvrir",
  share: "Enregistrer",
  rules: "Règles",
  undo: "Annuler le coup",
  redo: "Rétablir",
  help: "Aide et réglages",
  notSaved: "Ce navigateur ne peut pas garder votre partie. Enregistrez-la avant de partir.",

  // The board and the tray
  board: "Plateau",
  tray: "Réserve",
  emptyTray: "Toutes les pièces sont posées.",
  gridOf: (rows, cols) => `${rows} × ${cols} carrés`,
  pyramidOf: (rows) => `Pyramide de ${counted(rows, "rangée")}`,
  freeRim: "bord libre",
  rimOf: (colour) => `bord ${colour}`,
  noTurns: "sans rotation",
  piece: (index) => `Pièce ${index}`,
  sides: {
    north: "nord",
    east: "est",
    south: "sud",
    west: "ouest",
    left: "gauche",
    right: "droite",
    base: "base",
    top: "haut",
  },
  empty: "vide",
  locked: "fixée",
  inConflict: "en conflit",
  fits: "convient",
  nothingFits: "rien ne convient",

  // The tools
  tools: "Outils",
  turn: "Tourner",
  lift: "Retirer",
  lock: "Fixer",
  unlock: "Libérer",
  colours: "Couleurs",
  area: "Zone",
  clear: "Vider",
  zoomIn: "Agrandir",
  zoomOut: "Réduire",
  promptIdle: "Glissez une pièce, ou choisissez-la puis une case.",
  promptArea: "Choisissez deux coins opposés.",
  promptSolved: "Tout concorde.",
  piecesFit: (cell, count) =>
    count === 0
      ? `Aucune pièce de la réserve ne convient en ${cell}.`
      : `${counted(count, "pièce")} ${count === 1 ? "convient" : "conviennent"} en ${cell}.`,
  cellsFit: (piece, count) =>
    count === 0
      ? `La pièce ${piece} ne convient à aucune case vide.`
      : `La pièce ${piece} convient à ${counted(count, "case")} vide${plural(count)}.`,
  areaHolds: (count) => `La zone contient ${counted(count, "pièce")}.`,
  placed: (piece, cell, fits) => `Pièce ${piece} posée en ${cell}${fits ? "" : ", en conflit"}.`,
  turned: (piece) => `Pièce ${piece} tournée.`,
  lifted: (count) => `${counted(count, "pièce")} retirée${plural(count)}.`,
  lockChanged: (count, locks) =>
    `${counted(count, "pièce")} ${locks ? "fixée" : "libérée"}${plural(count)}.`,
  pieceIsLocked: "Cette pièce est fixée. Libérez-la pour la déplacer.",
  turnsForbidden: "Avec ces règles, les pièces ne tournent pas.",

  // The solver
  solver: "Solveur",
  piecesPlaced: "Pièces",
  edgesMatched: "Arêtes",
  conflicts: "Conflits",
  question: "Peut-on le terminer ?",
  verdicts: {
    solved: "Oui",
    impossible: "Non",
    searching: "Indéterminé",
    unknown: "Indéterminé",
  },
  solved: "Résolu !",
  hint: "Indice",
  finish: "Terminer",
  count: "Compter",
  optimise: "Optimiser",
  stop: "Arrêter",
  searching: "Recherche…",
  stopped: "Arrêté avant la réponse.",
  effort: (seconds, nodes) => {
    const work = nodes.toLocaleString("fr", { notation: "compact" });
    return `${number(seconds)} s${nodes > 0 ? ` · ${work} nœuds` : ""}`;
  },
  solutions: (count, isExact) =>
    isExact || count === 0n
      ? `${counted(count, "solution")}${isExact ? "" : " pour l’instant"}`
      : `Au moins ${counted(count, "solution")}`,
  solutionNumber: (index) => `Solution ${number(index)}`,
  stepThrough: "Les parcourir",
  upToRotation: "Compter à rotation près",
  bestScore: (matched, edges) => `${counted(matched, "arête")} sur ${number(edges)}`,
  notBeaten: "Votre plateau fait aussi bien : il reste en place.",
  curve: "Arêtes concordantes au fil du temps",
  method: "Méthode",
  methods: { beam: "Faisceau", anneal: "Recuit", genetic: "Génétique" },
  duration: "Durée",

  // New
  newTitle: "Nouveau puzzle",
  examplesTitle: "Partir d’un exemple",
  examples: {
    starter: "Premiers pas",
    smallPyramid: "Neuf triominos",
    tetravex: "Tetravex",
    largePyramid: "La grande pyramide",
    framed: "Encadré",
    eternity: "Aussi dur qu’Eternity II",
  },
  generateTitle: "Ou en créer un",
  shape: "Pièces",
  shapes: { grid: "Carrés", pyramid: "Triominos" },
  rows: "Lignes",
  cols: "Colonnes",
  frameColours: "Couleurs du cadre",
  clues: "Pièces données",
  seed: "Graine",
  kind: "Genre",
  kinds: {
    solvable: "Soluble",
    unique: "Solution unique",
    unsolvable: "Insoluble",
    mirror: "Une pièce retournée",
    random: "Au hasard",
  },
  generate: "Créer",
  generating: "Création…",
  seedName: (seed) => `Graine ${seed}`,

  // Open
  openTitle: "Ouvrir un puzzle",
  chooseFile: "Choisir un fichier",
  orDrop: "ou en déposer un sur la page",
  pasteHere: "Ou coller un texte ou un lien",
  pasted: "Puzzle collé",
  read: "Lire",
  reading: "Lecture…",
  readOptions: "Conventions du fichier",
  sideOrder: "Ordre des côtés",
  automatic: "automatique",
  rimOption: "Bord : une couleur, ou « free »",
  piecesDoNotTurn: "Les pièces ne tournent pas",
  baseOne: "Lignes et colonnes comptées à partir de 1",
  ignoreCase: "Lire les minuscules comme des majuscules",
  distinctCase: "Les minuscules et les majuscules sont des valeurs différentes",
  usePieces: "Un lien e2.bucas.name est fait des pièces à l’écran",
  problemsIn: (count, name) => `${counted(count, "problème")} dans ${name}`,
  noProblem: "Ce texte ne contient aucun problème.",
  atLine: (line, text) => `Ligne ${line} : ${text}`,
  sizeOption: "Lignes x colonnes",
  goTo: "Aller au problème",
  tooLarge: (cells, most) =>
    `Un plateau de ${number(cells)} pièces est trop grand pour être dessiné : cette page en prend ${number(most)} au plus. La commande solveur en accepte de plus grands.`,
  fileTooLarge: (mebibytes) =>
    `Ce fichier dépasse ${mebibytes} Mio. Utilisez la commande solveur pour le lire.`,
  tooLong: (most) => `Un plateau a au plus ${number(most)} lignes et autant de colonnes.`,
  tooManyColours: (most) => `Un puzzle a au plus ${number(most)} couleurs.`,
  badOption: {
    seed: "Une graine vaut au plus 18446744073709551615.",
    sides: "L’ordre des côtés donne N, E, S et W, une fois chacun, par exemple WNES.",
    rim: "Le bord est une couleur, ou « free ».",
    size: "La taille donne les lignes et les colonnes, jusqu’à 256, par exemple 4x6.",
  },
  internalError: (text) => `Erreur interne, due à un défaut de solveur : ${text}`,
  unreadable: {
    newer: "Cette partie vient d’une version plus récente de la page.",
    damaged: "Ce lien est abîmé ou incomplet.",
  },
  savedGames: "Vos parties",
  placedOf: (placed, pieces) => `${placed} posée${plural(placed)} sur ${pieces}`,
  forget: (name) => `Supprimer ${name}`,
  confirmForget: (name) => `Supprimer « ${name} » de ce navigateur ?`,

  // Save
  shareTitle: "Enregistrer et partager",
  name: "Nom",
  saveFile: "Enregistrer un fichier",
  saveFileHelp: "Un texte que lit la commande solveur",
  exportSvg: "Exporter en SVG",
  exportSvgHelp: "Une image du plateau et de la réserve",
  print: "Imprimer les pièces",
  printHelp: "À découper pour jouer sur une table",
  link: "Lien vers cette position",
  bucasLink: "Lien pour e2.bucas.name",
  copy: "Copier",
  copied: "Copié",

  // Rules and colours
  rim: "Bord",
  rimIsFree: "Toute couleur peut toucher le bord",
  rimColour: "Couleur du bord",
  piecesTurn: "Les pièces peuvent tourner",
  pyramidRules: "Les triominos tournent sans se retourner, et toute valeur peut toucher le bord.",
  coloursTitle: (piece) => `Couleurs de la pièce ${piece}`,
  colourRange: {
    grid: "Chaque couleur est un nombre entier.",
    pyramid: "Chaque valeur est un chiffre ou une lettre.",
  },

  // Help
  goal: "Remplissez le plateau pour que les faces qui se touchent aient la même couleur. Sur un plateau de carrés, les faces grises vont au bord.",
  pointerHelp:
    "Faites glisser une pièce sur une case, sur une autre pour les échanger, ou hors du plateau pour la retirer. Ou touchez une pièce puis une case, dans l’ordre que vous voulez. Touchez à nouveau la pièce choisie pour la tourner.",
  keyboard: "Clavier",
  keys: [
    ["← ↑ → ↓", "Parcourir le plateau ou la réserve"],
    ["T", "Passer du plateau à la réserve"],
    ["Entrée", "Choisir, poser ou échanger"],
    ["R", "Tourner"],
    ["Suppr", "Retirer"],
    ["L", "Fixer ou libérer"],
    ["C", "Changer les couleurs"],
    ["Maj + ← ↑ → ↓", "Choisir une zone"],
    ["H", "Indice"],
    ["Échap", "Lâcher, ou arrêter le solveur"],
    ["Ctrl + Z, Ctrl + Y", "Annuler, rétablir"],
  ],
  language: "Langue",
  theme: "Thème",
  themes: { system: "Celui du système", light: "Clair", dark: "Sombre" },
};
