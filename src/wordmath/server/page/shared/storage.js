// What the browser keeps for us. Where it is full or switched off, the page only forgets.

function store(name) {
  return {
    get(key) {
      try {
        return JSON.parse(window[name].getItem(`wordmath.${key}`));
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[name].setItem(`wordmath.${key}`, JSON.stringify(value));
      } catch {
        // Nothing depends on it until the next reload.
      }
    },
  };
}

export const lasting = store("localStorage");
export const whileTabIsOpen = store("sessionStorage");
