#ifndef LISTE_H
#define LISTE_H
#include <stddef.h>

typedef struct Maillon { int valeur; struct Maillon *suivant; } Maillon;

Maillon *inserer(Maillon *tete, int valeur);
Maillon *supprimer(Maillon *tete, int valeur);
size_t longueur(const Maillon *tete);
void liberer(Maillon *tete);
#endif
