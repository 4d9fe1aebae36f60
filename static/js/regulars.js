// A button marked data-tick ticks the regulars whose ids it lists, and leaves the rest of the form alone.
document.addEventListener('click', ({ target }) => {
  const ids = target.closest('[data-tick]')?.dataset.tick.split(',');
  if (!ids) return;
  for (const box of document.querySelectorAll('#regulars input')) {
    if (ids.includes(box.value)) box.checked = true;
  }
});
