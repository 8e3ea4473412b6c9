function isTag(word) {
  return word.startsWith("#") && word.length > 1;
}

function extractTags(post) {
  return post
    .split(" ")
    .filter(isTag)
    .map((word) => word.slice(1).toLowerCase());
}

function trending(posts, limit) {
  const counts = new Map();
  for (const tag of posts.flatMap((post) => extractTags(post))) {
    counts.set(tag, (counts.get(tag) ?? 0) + 1);
  }
  return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a) || a.localeCompare(b)).slice(0, limit);
}

module.exports = { extractTags, trending };
