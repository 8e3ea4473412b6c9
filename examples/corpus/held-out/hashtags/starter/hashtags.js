function extractTags(post) {
  // Write your code here.
}

function trending(posts, limit) {
  // Write your code here.
}

module.exports = { extractTags, trending };
