#!/usr/bin/env node
import { main } from '../main.ts'
import { test } from '../tools/test.ts'

void main(test)
