import unittest

from lockers import LockerRoom, RoomFullError


class LockerRoomTest(unittest.TestCase):
    def setUp(self):
        self.room = LockerRoom(2)

    def test_new_room_is_free(self):
        self.assertEqual(self.room.free_count(), 2)

    def test_lockers_are_given_in_order(self):
        self.assertEqual(self.room.assign("Ida"), 1)
        self.assertEqual(self.room.assign("Omar"), 2)
        self.assertEqual(self.room.free_count(), 0)

    def test_guest_keeps_the_locker(self):
        self.room.assign("Ida")
        self.room.assign("Omar")
        self.assertEqual(self.room.assign("Ida"), 1)

    def test_full_room(self):
        self.room.assign("Ida")
        self.room.assign("Omar")
        with self.assertRaises(RoomFullError):
            self.room.assign("Wen")

    def test_released_locker_is_used_again(self):
        self.room.assign("Ida")
        self.room.assign("Omar")
        self.room.release("Ida")
        self.assertEqual(self.room.free_count(), 1)
        self.assertEqual(self.room.assign("Wen"), 1)

    def test_unknown_guest(self):
        with self.assertRaises(KeyError):
            self.room.release("Nobody")

    def test_rooms_are_independent(self):
        self.room.assign("Ida")
        self.assertEqual(LockerRoom(5).free_count(), 5)


if __name__ == "__main__":
    unittest.main()
