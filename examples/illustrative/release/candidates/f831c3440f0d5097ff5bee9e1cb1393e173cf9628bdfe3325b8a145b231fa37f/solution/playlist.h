#pragma once
#include <cstddef>
#include <string>

class Playlist {
public:
    Playlist() = default;
    Playlist(const Playlist& other) {
        for (std::size_t i = 0; i < other.size_; ++i) add(other.songs_[i]);
    }
    Playlist& operator=(const Playlist& other) {
        if (this == &other) return *this;
        delete[] songs_;
        songs_ = nullptr;
        size_ = 0;
        for (std::size_t i = 0; i < other.size_; ++i) add(other.songs_[i]);
        return *this;
    }
    ~Playlist() { delete[] songs_; }

    void add(const std::string& song) {
        std::string* bigger = new std::string[size_ + 1];
        for (std::size_t i = 0; i < size_; ++i) bigger[i] = songs_[i];
        bigger[size_++] = song;
        delete[] songs_;
        songs_ = bigger;
    }
    std::size_t size() const { return size_; }
    std::string& at(std::size_t i) { return songs_[i]; }

private:
    std::string* songs_ = nullptr;
    std::size_t size_ = 0;
};
