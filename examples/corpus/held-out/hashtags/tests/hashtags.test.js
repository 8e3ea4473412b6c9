const { extractTags, trending } = require("./hashtags");

describe("extractTags", () => {
  it("strips the sign and lowers the case", () => {
    expect(extractTags("Off to the #Beach #sun #SUN")).toEqual(["beach", "sun", "sun"]);
  });

  it("needs a character after a leading sign", () => {
    expect(extractTags("# c# a#b #x")).toEqual(["x"]);
  });

  it("finds nothing in an empty post", () => {
    expect(extractTags("")).toEqual([]);
  });
});

describe("trending", () => {
  it("puts frequent tags first", () => {
    expect(trending(["#a #m #z", "#Z #m", "#z"], 5)).toEqual(["z", "m", "a"]);
  });

  it("breaks ties alphabetically and keeps to the limit", () => {
    expect(trending(["#tea #cake", "#jam #tea", "#bun"], 3)).toEqual(["tea", "bun", "cake"]);
  });

  it("can be empty", () => {
    expect(trending([], 3)).toEqual([]);
    expect(trending(["#a"], 0)).toEqual([]);
  });
});
