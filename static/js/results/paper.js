// The Print button.
document.addEventListener('click', ({ target }) => {
  if (target.closest('[data-print]')) print();
});
