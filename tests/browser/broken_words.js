// The words and figures on a page that are split over two lines.
() => {
  const broken = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/[\p{L}\p{N}][\p{L}\p{N},.]*/gu)) {
      const range = document.createRange();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width);
      if (new Set(pieces.map((piece) => Math.round(piece.top))).size > 1) broken.push(word[0]);
    }
  }
  return broken;
}
