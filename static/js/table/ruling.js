// The ruling sheet's chips: each tap adds one to the list of what was pushed.

document.addEventListener('click', (event) => {
  const button = event.target.closest('[data-chip]');
  if (!button) return;
  const chips = button.form.elements.chips;
  const pushed = chips.value.trim();
  chips.value = button.dataset.chip ? `${pushed} ${button.dataset.chip}`.trim() : pushed.replace(/\s*\S+$/, '');
  chips.dispatchEvent(new Event('input', { bubbles: true }));
});
