// Read the cards in a text box, to draw them. poker/hand/cards.py reads the same spellings, and
// gives the answer or names the word that is wrong.

const NAMES = ['two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten', 'jack', 'queen', 'king', 'ace'];
const RANKS = { ...Object.fromEntries(NAMES.map((name, i) => [name, '23456789TJQKA'[i]])), deuce: '2', 10: 'T' };
const SYMBOLS = '♠♥♦♣♤♡♢♧';
const RANK = `${Object.keys(RANKS).join('|')}|[2-9tjqka]`;
const SUIT = '(?:spade|heart|diamond|club)';
const CARD = new RegExp(
  `(?!a\\s+${SUIT}\\b)(${RANK})\\s+(?:of\\s+)?((?:${SUIT}s?|[shdc])(?![a-z])|[${SYMBOLS}])` +
    `|(${RANK})([${SYMBOLS}])|(10|[2-9tjqka]) ?([shdc])`,
  'g',
);
const ARTICLE = new RegExp(
  `\\b(?:the|an)\\s+(?=(?:${RANK})[shdc]?\\b)` +
    `|\\ba\\s+(?=(?:${Object.keys(RANKS).join('|')}|[2-9])\\s+(?:of\\b|${SUIT}))`,
  'g',
);

// Return cards such as ['Ah', 'Td'], or null if any of the text is not a card.
export function readCards(typed) {
  const text = typed.toLowerCase().replace(/[\ufe0e\ufe0f]/g, '').replace(ARTICLE, ', ');
  if (text.replace(CARD, ' ').replace(/[\s,;.!?&]|\band\b/g, '')) return null;
  return [...text.matchAll(CARD)].map((found) => {
    const [rank, suit] = found.slice(1).filter(Boolean);
    return (RANKS[rank] ?? rank.toUpperCase()) + ('shdc'[SYMBOLS.indexOf(suit) % 4] ?? suit[0]);
  });
}
