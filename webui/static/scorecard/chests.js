// Keeps the next chest to enter on the screen, however many there are.

function showNextChest() {
  const next = [...document.querySelectorAll(".opener fieldset")].find((faces) => !faces.querySelector(":checked"));
  next?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("change", showNextChest);
showNextChest();
