#pragma once
#include <string>
#include <vector>

class StringSet {
public:
    void insert(const std::string& key) {
        if (contains(key)) return;
        slots[probe(key, "#")] = key;
        std::size_t keys = 0, used = 0;
        for (const auto& s : slots) {
            if (s != "-") ++used;
            if (is_key(s)) ++keys;
        }
        if (used * 8 <= slots.size() * 5) return;
        const auto old = slots;
        slots.assign(keys * 2 > old.size() ? old.size() * 2 : old.size(), "-");
        for (const auto& s : old)
            if (is_key(s)) slots[probe(s, s)] = s;
    }
    void erase(const std::string& key) {
        if (contains(key)) slots[probe(key, key)] = "#";
    }
    bool contains(const std::string& key) const { return slots[probe(key, key)] == key; }
    std::string dump() const {
        std::string out;
        for (const auto& s : slots) out += " " + s;
        return out.substr(1);
    }

private:
    std::vector<std::string> slots = std::vector<std::string>(8, "-");

    static bool is_key(const std::string& s) { return s != "-" && s != "#"; }

    // The first slot on the path of key that is empty or holds wanted.
    std::size_t probe(const std::string& key, const std::string& wanted) const {
        std::size_t hash = 7;
        for (char c : key) hash = (hash * 31 + c) % 1009;
        for (std::size_t i = 0;; ++i) {
            std::size_t p = (hash + i * (i + 1) / 2) % slots.size();
            if (slots[p] == "-" || slots[p] == wanted) return p;
        }
    }
};
