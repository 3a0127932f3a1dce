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
  halves: "moitiés opposées",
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
  undone: (placed) => `Coup annulé. ${counted(placed, "pièce")} sur le plateau.`,
  redone: (placed) => `Coup rétabli. ${counted(placed, "pièce")} sur le plateau.`,
  changedElsewhere: "Un autre onglet a modifié cette partie. Fermez cette fenêtre et réessayez.",
  pieceIsLocked: "Cette pièce est fixée. Libérez-la pour la modifier.",
  turnsForbidden: "Avec ces règles, les pièces ne tournent pas.",

  // The solver
  solver: "Solveur",
  piecesPlaced: "Pièces",
  edgesMatched: "Arêtes",
  conflicts: "Conflits",
  question: "Est-ce faisable ?",
  verdicts: {
    solved: "Oui",
    impossible: "Non",
    searching: "Inconnu",
    unknown: "Inconnu",
  },
  solved: "Résolu !",
  hint: "Indice",
  finish: "Terminer",
  count: "Compter",
  optimise: "Optimiser",
  stop: "Arrêter",
  searching: "Recherche…",
  stopped: "Arrêté avant la réponse.",
  outOfMemory: "La recherche demande plus de mémoire que cette page n’en a.",
  countStopped: "Arrêté avant la fin : il peut y en avoir d’autres.",
  start: "Lancer",
  startAgain: "Relancer",
  optimiseTitle: "Accorder le plus d’arêtes",
  noBoard: "Aucun plateau n’a un bord correct.",
  lockedOnRim: (piece, cell) =>
    `La pièce ${piece}, fixée en ${cell}, montre une mauvaise couleur sur le bord. Libérez-la d’abord.`,
  rimShortage: "Trop peu de pièces libres portent la couleur du bord sur les bons côtés.",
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
    headsAndTails: "Têtes et queues",
    largePyramid: "La grande pyramide",
    framed: "Encadré",
    eternity: "Aussi dur qu’Eternity II",
  },
  generateTitle: "Ou en créer un",
  shape: "Pièces",
  shapes: { grid: "Carrés", pyramid: "Triominos" },
  rows: "Lignes",
  cols: "Colonnes",
  pictures: "Images",
  useHalves: "Les faces sont des moitiés d’images",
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
  rimOption: "Bord : une couleur, ou « free »",
  piecesDoNotTurn: "Les pièces ne tournent pas",
  baseOne: "Lignes et colonnes comptées à partir de 1",
  letterCase: "Lettres a et A",
  letterCases: { "": "automatique", same: "identiques", distinct: "différentes" },
  matching: "Une face touche",
  matchings: { "": "automatique", equal: "une face égale", halves: "son autre moitié" },
  readsAgain: (name) => `Tant que ce champ est vide, Lire reprend « ${name} ».`,
  nothingToRead: "Choisissez d’abord un fichier, ou collez un texte.",
  fileUnreadable: "Le navigateur n’a pas pu lire ce fichier.",
  savedFileChanged:
    "Le problème de ce fichier diffère de la partie de son dernier commentaire, qui est donc ignoré.",
  go: "Aller",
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
    rim: "Le bord est une couleur, ou « free ».",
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
  confirmForget: (name) => `Supprimer « ${name} » de ce navigateur ?`,

  // Save
  shareTitle: "Enregistrer et partager",
  name: "Nom",
  saveFile: "Enregistrer un fichier",
  saveFileHelp: "Un texte que lit la commande solveur",
  exportSvg: "Exporter en SVG",
  exportSvgHelp: "Une image du plateau et de la réserve",
  print: "Imprimer",
  printHelp: "Les pièces à découper, le plateau vide et la solution",
  link: "Lien vers cette position",
  bucasLink: "Lien pour e2.bucas.name",
  localLink:
    "Cette page est un fichier de votre appareil. Qui reçoit le lien doit avoir sa propre copie de la page, et y coller le lien.",
  bucasOmits: (pieces) =>
    `Ce site ne montre que les pièces posées : ce lien omet ${counted(pieces, "pièce")} de la réserve.`,
  noBucasLink:
    "Pas de lien pour e2.bucas.name : ce site demande un bord 0, des pièces qui tournent et des couleurs égales numérotées jusqu’à 25.",
  svgCaption: "Avec une légende",
  svgLabels: "Avec les étiquettes",
  pieceSize: "Côté d’une pièce, en mm",
  sheetPieces: (size) => `Pièces de ${size} mm. Imprimez à 100 %, puis découpez-les.`,
  sheetBoard: (size) => `Le plateau et ses pièces données, pour des pièces de ${size} mm.`,
  sheetReducedBoard: "Le plateau et ses pièces données, réduits pour tenir sur la page.",
  sheetSolution: {
    solved: "Une solution.",
    impossible: "Ce puzzle n’a pas de solution.",
    unknown:
      "Aucune solution n’est connue. Terminez le plateau avant d’imprimer pour en avoir une ici.",
  },
  copy: "Copier",
  copied: "Copié",

  // Rules and colours
  rim: "Bord",
  rimIsFree: "Toute couleur peut toucher le bord",
  rimColour: "Couleur du bord",
  piecesTurn: "Les pièces peuvent tourner",
  coloursTitle: (piece) => `Couleurs de la pièce ${piece}`,
  colourNames: (names) => `Les couleurs de ce puzzle sont : ${names}.`,
  colourRange: {
    grid: "Chaque couleur est un nombre entier.",
    pyramid: "Chaque valeur est un chiffre ou une lettre.",
    halves: "Chaque moitié est un nombre entier signé : 2 va avec -2.",
  },

  // Help
  goalEqual: "Remplissez le plateau pour que les faces qui se touchent aient la même couleur.",
  goalHalves: "Remplissez le plateau pour que chaque tête touche la queue de la même image.",
  goalRim: (colour) => `Toutes les faces du bord doivent être ${colour}.`,
  goalFreeRim: "Toute face peut toucher le bord.",
  pointerHelp:
    "Faites glisser une pièce sur une case, sur une autre pour les échanger, ou hors du plateau pour la retirer. Ou touchez une pièce puis une case, dans l’ordre que vous voulez. Touchez à nouveau la pièce choisie pour la tourner.",
  touchHelp:
    "Un balayage fait défiler la réserve, ou le plateau agrandi. Pour y déplacer une pièce, laissez d’abord le doigt posé dessus.",
  marksTitle: "Marques sur le plateau",
  marks: {
    number: "Le numéro d’une pièce, celui des messages. Une case se note (ligne,colonne).",
    fit: "La pièce choisie convient ici.",
    dead: "Aucune pièce de la réserve ne convient ici.",
    conflict: "Ces faces ne s’accordent pas, ou cette face ne convient pas au bord.",
    lock: "Une pièce fixée, que ni vous ni le solveur ne pouvez déplacer.",
    selected: "La pièce ou la case choisie.",
    hinted: "La pièce posée par le dernier indice.",
  },
  solverHelp: {
    question:
      "Après chaque coup, le solveur cherche à compléter le plateau. « Non » est toujours prouvé.",
    hint: "Pose une pièce d’une solution, sur la case choisie s’il y en a une.",
    finish: "Complète le plateau autour des pièces posées, ou dit pourquoi c’est impossible.",
    count: "Compte les façons de compléter le plateau, et permet de les parcourir.",
    optimise:
      "Pour les puzzles trop durs à terminer : ne garde que les pièces fixées, et accorde le plus d’arêtes possible dans le temps donné.",
  },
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
  themes: { system: "Système", light: "Clair", dark: "Sombre" },
};
