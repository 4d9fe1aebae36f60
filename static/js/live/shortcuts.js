// Keyboard shortcuts press the visible button that declares them.
document.addEventListener('keydown', (event) => {
  const modified = event.repeat || event.ctrlKey || event.metaKey || event.altKey;
  if (modified || event.target.closest('input, textarea, select, dialog')) return;
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});
