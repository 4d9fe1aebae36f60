// Every piece of visible text that is too small for a TV, off the screen, or on top of another.
() => {
  const texts = [];
  const faults = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const range = new Range();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    if (!node.data.trim() || !box.width) continue;

    const style = getComputedStyle(node.parentElement);
    const size = parseFloat(style.fontSize);
    const middle = (box.top + box.bottom) / 2;
    const cutAt = style.textOverflow === 'ellipsis' ? node.parentElement.getBoundingClientRect().right : Infinity;
    const ink = { text: node.data, left: box.left, right: Math.min(box.right, cutAt), top: middle - size * 0.35, bottom: middle + size * 0.45 };

    if (size < innerHeight * 0.03) faults.push(`small: ${ink.text}`);
    if (ink.left < 0 || ink.top < 0 || ink.right > innerWidth || ink.bottom > innerHeight) faults.push(`outside: ${ink.text}`);
    for (const other of texts) {
      const apart = other.right <= ink.left + 1 || ink.right <= other.left + 1 || other.bottom <= ink.top || ink.bottom <= other.top;
      if (!apart) faults.push(`${other.text} overlaps ${ink.text}`);
    }
    texts.push(ink);
  }
  return faults;
}
